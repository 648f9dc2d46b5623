import { listOf, objectOf, stringOf } from "../../json.ts";
import type { App } from "./app.ts";
import { patternOf, UNFOLDED } from "./config.ts";
import type { Alias, Framework } from "./framework.ts";

function resolverAliases(options: App): Alias[] {
  const alias = options.setting("alias");
  const entries = [alias].flat().flatMap((table) => Object.entries(objectOf(table))).map(([key, target]) => ({
    find: /^\^|\$$/.test(key) ? patternOf(key) : key,
    replacement: stringOf(target)?.replace(/\\(\d)/g, "$$$1") ?? target,
  }));
  return [
    ...options.aliases(alias === UNFOLDED ? alias : entries).map((one): Alias => ({ ...one, replacesAll: true })),
    ...options.roots(["root"]),
  ];
}

/** Babel's module-resolver plugin. */
export const babel: Framework = {
  configs: /(^|\/)(\.babelrc|(babel\.config|\.babelrc)\.(json|[mc]?[jt]s))$/,
  manifestField: "babel",
  aliases: (app) =>
    app.values("plugins.*", "env.*.plugins.*", "overrides.*.plugins.*").map(listOf)
      // A plugin that is given as `require.resolve(…)` is known by its options alone.
      .filter(([name]) => name === UNFOLDED || stringOf(name)?.includes("module-resolver"))
      .flatMap(([, options]) => resolverAliases(app.with(options))),
};
