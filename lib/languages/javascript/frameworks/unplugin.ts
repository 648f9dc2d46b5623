import { splitByCase } from "scule";
import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { type JsonObject, listOf, objectOf, stringOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { type AutoImports, type Component, configsNamed, type Framework, type ListedName } from "./framework.ts";

/** These plugins have their options in the config of a bundler or a framework. */
const PLUGIN = {
  configs: configsNamed("(vite|vue|webpack|rspack|rsbuild|rollup|astro|quasar).config"),
  needsPackage: true,
} as const;

/** The scripts that unimport scans for some folders or globs. Of a plain folder, it takes the top level. */
export function exportersIn(app: App, folders: unknown[]): string[] {
  const globs = folders.flatMap((entry) => stringsOf(objectOf(entry).glob ?? entry))
    .flatMap((folder) => [...(/[*}]$|\.\w+$/.test(folder) ? [folder] : []), `${folder}/*`]);
  return app.filesIn(globs).filter((file) => /\.[mc]?[jt]sx?$/.test(file));
}

/** `base/foo` and `Button` give `base-foo-Button`, and so do `base/foo` and `FooButton`: words that repeat count once. */
export function joinWords(start: string, end: string): string {
  const [before, own] = [start, end].map((name) => splitByCase(name).filter(Boolean));
  const lower = (words: string[]): string => `${words.join("/").toLowerCase()}/`;
  const repeated = before.findIndex((_, at) => lower(own).startsWith(lower(before.slice(at))));
  return [...repeated < 0 ? before : before.slice(0, repeated), ...own].join("-");
}

/** The names of unimport's presets: `{ from, imports }`, one `{ from, name }`, or a table from specifier to names. */
export function namesIn(presets: unknown): ListedName[] {
  return [presets].flat().map(objectOf).flatMap((preset) => {
    const from = stringOf(preset.from);
    const tables: [string, unknown][] = from ? [[from, preset.imports ?? [preset]]] : Object.entries(preset);
    return tables.flatMap(([specifier, entries]) =>
      listOf(entries).flatMap((entry) => {
        const { name: stated, as: alias } = objectOf(entry);
        const [name, as = name] = stringsOf(stated ? [stated, alias] : entry);
        return name ? [{ specifier, name, as }] : [];
      })
    );
  });
}

/** A plugin's options. Where its call is out of sight, its defaults apply. */
function optionsOf(app: App, plugin: string): JsonObject[] {
  const calls = app.optionsOf(plugin);
  return calls.length > 0 ? calls : app.uses(plugin) ? [{}] : [];
}

function componentsOf(app: App, options: JsonObject): Component[] {
  const { dirs = "src/components", extensions = "vue", deep = true, globs } = options;
  const root = app.folderAt("root", ".");
  const folders = stringsOf(dirs).map((folder) => app.path(folder, root));
  const patterns = stringsOf(dirs).flatMap((folder) =>
    stringsOf(extensions).map((extension) => `${folder}/${deep ? "**/" : ""}*.${extension}`)
  );
  return app.filesIn(globs ?? patterns, root).map((file) => {
    const folder = folders.find((one) => isWithin(file, one)) ?? parentOf(parentOf(file));
    const names = [...parentOf(file).slice(folder.length).split("/"), nameOf(file).replace(/\.\w+$/, "")]
      .filter((name) => name !== "" && name !== "index" && !stringsOf(options.globalNamespaces).includes(name));
    const kept = options.directoryAsNamespace && !globs ? names : names.slice(-1);
    const name = options.collapseSamePrefixes ? kept.reduce(joinWords, "") : kept.join("-");
    return { tag: [...stringsOf(options.prefix || []), name].join("-"), file };
  });
}

export const unpluginComponents: Framework = {
  packages: ["unplugin-vue-components"],
  ...PLUGIN,
  autoImports: (app) =>
    optionsOf(app, "unplugin-vue-components").map((options): AutoImports => ({
      reaches: (file) => file.endsWith(".vue") && isWithin(file, app.folder),
      components: componentsOf(app, options),
    })),
};

export const unpluginAutoImport: Framework = {
  packages: ["unplugin-auto-import"],
  ...PLUGIN,
  autoImports: (app) =>
    optionsOf(app, "unplugin-auto-import").map(({ dirs, imports }): AutoImports => ({
      reaches: (file) => isWithin(file, app.folder),
      exporters: exportersIn(app, [dirs].flat()),
      listed: namesIn(imports),
    })),
};

/** The plugins that make routes and layouts of the files in a folder. */
export const unpluginPages: Framework = {
  packages: ["unplugin-vue-router", "vite-plugin-pages", "vite-plugin-vue-layouts"],
  ...PLUGIN,
  entryPoints: (app) =>
    [
      ...optionsOf(app, "unplugin-vue-router").map(({ routesFolder = "src/pages" }) => routesFolder),
      ...optionsOf(app, "vite-plugin-pages").map(({ dirs = "src/pages" }) => dirs),
      ...optionsOf(app, "vite-plugin-vue-layouts").map(({ layoutsDirs = "src/layouts" }) => layoutsDirs),
    ].flat().flatMap((entry) => stringsOf(objectOf(entry).src ?? objectOf(entry).dir ?? entry))
      .flatMap((folder) => app.filesIn(`${folder}/**`)),
};
