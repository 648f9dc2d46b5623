import { pascalCase } from "scule";
import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { type JsonObject, listOf, objectOf, stringOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { type AutoImports, configsNamed, type Framework, type ListedName } from "./framework.ts";

const HOSTS = configsNamed(String.raw`(vite|vue|webpack|rspack|rsbuild|rollup|astro|quasar)\.config`);

/** The scripts that unimport scans for some folders or globs. Of a plain folder, it takes the top level. */
export function exportersIn(app: App, folders: string[]): string[] {
  return folders.flatMap((
    folder,
  ) => [...app.filesIn(/[*}]$|\.\w+$/.test(folder) ? folder : []), ...app.filesIn(`${folder}/*`)])
    .filter((file) => /\.[mc]?[jt]sx?$/.test(file));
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

function componentsOf(app: App, options: JsonObject): [string, string][] {
  const { dirs = "src/components", extensions = "vue", deep = true, globs, directoryAsNamespace, prefix = "" } =
    options;
  const root = app.folderAt("root", ".");
  const folders = stringsOf(dirs).map((folder) => app.path(folder, root));
  const patterns = stringsOf(extensions).map((extension) => `${deep ? "**/" : ""}*.${extension}`);
  const files = globs
    ? app.filesIn(globs, root)
    : stringsOf(dirs).flatMap((folder) => app.filesIn(patterns.map((pattern) => `${folder}/${pattern}`), root));
  return files.map((file) => {
    const folder = folders.find((one) => isWithin(file, one)) ?? parentOf(parentOf(file));
    const names = [...parentOf(file).slice(folder.length).split("/"), nameOf(file).replace(/\.\w+$/, "")]
      .filter((name) => name !== "" && name !== "index" && !stringsOf(options.globalNamespaces).includes(name));
    return [pascalCase([...stringsOf(prefix), ...directoryAsNamespace ? names : names.slice(-1)].join("-")), file];
  });
}

export const unpluginComponents: Framework = {
  packages: ["unplugin-vue-components"],
  configs: HOSTS,
  needsPackage: true,
  autoImports: (app) =>
    optionsOf(app, "unplugin-vue-components").map((options): AutoImports => ({
      reaches: (file) => file.endsWith(".vue") && isWithin(file, app.folder),
      components: componentsOf(app, options),
    })),
};

export const unpluginAutoImport: Framework = {
  packages: ["unplugin-auto-import"],
  configs: HOSTS,
  needsPackage: true,
  autoImports: (app) =>
    optionsOf(app, "unplugin-auto-import").map(({ dirs, imports }): AutoImports => ({
      reaches: (file) => isWithin(file, app.folder),
      exporters: exportersIn(app, [dirs].flat().flatMap((entry) => stringsOf(objectOf(entry).glob ?? entry))),
      listed: namesIn(imports),
    })),
};

/** The plugins that make routes and layouts of the files in a folder. */
export const unpluginPages: Framework = {
  packages: ["unplugin-vue-router", "vite-plugin-pages", "vite-plugin-vue-layouts"],
  configs: HOSTS,
  needsPackage: true,
  entryPoints: (app) =>
    [
      ...optionsOf(app, "unplugin-vue-router").map(({ routesFolder = "src/pages" }) => routesFolder),
      ...optionsOf(app, "vite-plugin-pages").map(({ dirs = "src/pages" }) => dirs),
      ...optionsOf(app, "vite-plugin-vue-layouts").map(({ layoutsDirs = "src/layouts" }) => layoutsDirs),
    ].flat().flatMap((entry) => stringsOf(objectOf(entry).src ?? objectOf(entry).dir ?? entry))
      .flatMap((folder) => app.filesIn(`${folder}/**`)),
};
