import { listOf, objectOf, stringOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { patternOf, UNFOLDED } from "./config.ts";
import type { Alias, Framework } from "./framework.ts";

function resolverAliases(app: App, options: unknown): Alias[] {
  const { root, alias } = objectOf(options);
  const entries = [alias].flat().flatMap((table) => Object.entries(objectOf(table))).map(([key, target]) => ({
    find: /^\^|\$$/.test(key) ? patternOf(key) : key,
    replacement: stringOf(target)?.replace(/\\(\d)/g, "$$$1") ?? target,
  }));
  return [...app.aliases(alias === UNFOLDED ? alias : entries), ...app.roots(stringsOf(root))];
}

/** Babel's module-resolver plugin. */
export const babel: Framework = {
  configs: /(^|\/)(\.babelrc|(babel\.config|\.babelrc)\.(json|[mc]?[jt]s))$/,
  manifestField: "babel",
  aliases: (app) =>
    [app.settings, ...Object.values(objectOf(app.setting("env"))), ...listOf(app.setting("overrides"))]
      .flatMap((config) => listOf(objectOf(config).plugins)).map(listOf)
      // A plugin that is given as `require.resolve(…)` is known by its options alone.
      .filter(([name]) => name === UNFOLDED || stringOf(name)?.includes("module-resolver"))
      .flatMap(([, options]) => resolverAliases(app, options)),
};
