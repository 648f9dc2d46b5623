import { pascalCase, splitByCase } from "scule";
import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { type JsonObject, objectOf, stringOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { absolute } from "../evaluator/repo_path.ts";
import { type Alias, type AutoImports, configsNamed, type Framework, SCRIPT } from "./framework.ts";
import { additionsOf, textAt } from "./nuxt_module.ts";
import { exportersIn, namesIn } from "./unplugin.ts";
import { viteAliases } from "./vite.ts";
import { webpackAliases } from "./webpack.ts";

/** Nuxt 4 takes `app` for the source folder if the app is there, and the project's folder if not. */
function sourceOf(app: App): string {
  const hasApp = app.files(app.path("app"), "{app.vue,{pages,components,layouts,composables}/**}").length > 0;
  return app.folderAt("srcDir", hasApp ? "app" : ".");
}

/** Nuxt 3 has the server inside the source folder, and Nuxt 4 beside it. */
function serverOf(app: App): string {
  const inside = app.path("server", sourceOf(app));
  return app.folderAt("serverDir", app.files(inside, "**").length > 0 ? absolute(inside) : "server");
}

/** A path that may start with one of Nuxt's aliases, as a config has it. */
function pathOf(app: App, written: string): string {
  return /^(~~|@@)\//.test(written)
    ? app.path(written.slice(3))
    : app.path(written.replace(/^[~@]\//, ""), sourceOf(app));
}

/** The app and all that it extends, which share their auto-imports. An earlier one overrides a later one. */
function layersOf(app: App): App[] {
  const layers = new Set([app]);
  for (const layer of layers) {
    const local = layer.files(layer.path("layers"), "*/nuxt.config.*").map((file) => absolute(parentOf(file)));
    for (const specifier of [...local.reverse(), ...[layer.setting("extends")].flat(2).flatMap(stringsOf)]) {
      layers.add(layer.appAt(specifier) ?? app);
    }
  }
  return [...layers];
}

/** The files that a setting lists, each as a path, as `{ src }` or with its options. */
function listedIn(app: App, name: string): string[] {
  return [app.setting(name)].flat(2).flatMap((entry) => stringsOf(objectOf(entry).src ?? entry))
    .flatMap((written) => app.fileOf(written) ?? app.filesIn(absolute(pathOf(app, written))));
}

/** The files of the repo that are modules of an app. */
function moduleFilesOf(app: App): string[] {
  return [...listedIn(app, "modules"), ...app.files(app.folder, `modules/{*,*/index}.${SCRIPT}`)];
}

function modulesOf(app: App): App[] {
  return [...new Set(moduleFilesOf(app))].flatMap((file) => {
    const module = app.appOf(file);
    if (!module) app.report(`Cannot tell what ${file} adds: a module is read only in "modules" or named "module"`);
    return module ?? [];
  });
}

/** `base/foo/Button.vue` is `BaseFooButton`, and so is `base/foo/FooButton.vue`: words that repeat count once. */
function tagOf(file: string, prefix: string[]): string {
  const own = splitByCase(file);
  const lower = (words: string[]): string => `${words.join("/").toLowerCase()}/`;
  const repeated = prefix.findIndex((_, at) => lower(own).startsWith(lower(prefix.slice(at))));
  return pascalCase([...repeated < 0 ? prefix : prefix.slice(0, repeated), ...own]);
}

function componentFoldersOf(app: App): JsonObject[] {
  const stated = app.setting("components.dirs") ?? app.setting("components");
  const usual = ["components/global", "components/islands", "components"];
  return (Array.isArray(stated) ? stated : typeof stated === "string" ? [stated] : stated === false ? [] : usual)
    .map((entry) => objectOf(typeof entry === "string" ? { path: entry } : entry));
}

function componentsIn(app: App, folders: JsonObject[]): [string, string][] {
  const seen = new Set<string>();
  return folders.flatMap(({ path, prefix, pathPrefix, ignore, pattern = `**/*.{vue,${SCRIPT.slice(1)}` }) => {
    const folder = pathOf(app, stringOf(path) ?? "components");
    const globs = [...stringsOf(pattern), ...stringsOf(ignore).map((glob) => `!${glob}`)];
    return app.files(folder, ...globs).filter((file) => !seen.has(file)).map((file): [string, string] => {
      seen.add(file);
      const name = nameOf(file).replace(/(\.(client|server))?(\.(global|island))*\.\w+$/, "");
      const below = pathPrefix === false ? "" : parentOf(file).slice(folder.length + 1).replace(/\([^/]*\)/g, "");
      const own = name.toLowerCase() !== "index" ? name : pathPrefix === false ? nameOf(parentOf(file)) : "";
      return [tagOf(own, [stringOf(prefix) ?? "", below].flatMap((part) => splitByCase(part)).filter(Boolean)), file];
    });
  });
}

function autoImportsOf(app: App): AutoImports[] {
  const layers = layersOf(app);
  const isOwn = (file: string): boolean => layers.some(({ folder }) => isWithin(file, folder));
  const servers = layers.map(serverOf);
  const isServer = (file: string): boolean => servers.some((server) => isWithin(file, server));
  const exporters = (foldersOf: (layer: App) => string[]): string[] =>
    layers.flatMap((layer) => exportersIn(layer, foldersOf(layer).map((folder) => absolute(pathOf(layer, folder)))));
  const modules = new Map(layers.map((layer) => [layer, modulesOf(layer)]));
  const added = (layer: App, name: string): JsonObject[] => additionsOf(layer, modules.get(layer) ?? [], name);
  const addedFolders = (layer: App, name: string): string[] => added(layer, name).map((one) => textAt(one, "path"));
  const shared = exporters(() => ["~~/shared/utils", "~~/shared/types"]);
  const stores = (layer: App): string[] =>
    app.uses("@pinia/nuxt") ? stringsOf(layer.setting("pinia.storesDirs") ?? "stores") : [];
  return [{
    reaches: (file) => isOwn(file) && !isServer(file),
    exporters: [
      ...exporters((layer) => ["composables", "utils", ...stringsOf(layer.setting("imports.dirs")), ...stores(layer)]),
      ...exporters((layer) => addedFolders(layer, "addImportsDir")),
      ...shared,
    ],
    listed: namesIn(
      layers.flatMap((layer) =>
        [
          layer.setting("imports.presets"),
          layer.setting("imports.imports"),
          added(layer, "addImports"),
          added(layer, "addImportsSources"),
        ].flat()
      ),
    ),
    components: layers.flatMap((layer) => [
      ...componentsIn(layer, [...componentFoldersOf(layer), ...added(layer, "addComponentsDir")]),
      ...added(layer, "addComponent").flatMap((one) =>
        layer.filesIn(absolute(pathOf(layer, textAt(one, "filePath"))))
          .map((file): [string, string, string?] => [textAt(one, "name"), file, stringOf(one.export)])
      ),
    ]),
    hasLazyTags: true,
  }, {
    reaches: isServer,
    exporters: [
      ...exporters((layer) => [
        `${absolute(serverOf(layer))}/{utils,types}/**`,
        ...stringsOf(layer.setting("nitro.imports.dirs")).map((folder) => absolute(layer.path(folder))),
        ...addedFolders(layer, "addServerImportsDir"),
      ]),
      ...shared,
    ],
    listed: namesIn(layers.flatMap((layer) => added(layer, "addServerImports"))),
  }];
}

export const nuxt: Framework = {
  packages: ["nuxt"],
  configs: configsNamed(String.raw`nuxt\.config`),
  aliases: (app) => [
    ...app.aliases(app.setting("alias")),
    ...app.aliases(app.setting("nitro.alias")).map((alias): Alias => ({ ...alias, only: "fallback" })),
    ...viteAliases(app, app.setting("vite")),
    ...webpackAliases(app, app.afterHook("build.extend")),
    ...app.pathAliases({ "~~": ".", "@@": ".", "#shared": "shared", "#server": absolute(serverOf(app)) }),
    ...app.pathAliases({ assets: "assets", public: "public" }, sourceOf(app)).map((alias): Alias => ({
      ...alias,
      only: "fallback",
    })),
    // A layer's `~` is that of the app which extends it, unless the layer has the file itself.
    ...["~", "@"].map((find) => ({ find, targets: layersOf(app).map((layer) => absolute(sourceOf(layer))) })),
  ],
  autoImports: autoImportsOf,
  entryPoints: (app) => [
    ...["pages", "layouts", "middleware", "plugins"].flatMap((name) =>
      app.files(app.folderAt(`dir.${name}`, name, sourceOf(app)), "**")
    ),
    ...app.files(sourceOf(app), "{app,App,error}.vue", "{app.config,router.options,app/router.options}.*"),
    // These are registered for all pages and for Markdown, where a name may be made at run time.
    ...app.files(sourceOf(app), "components/{global,islands,content}/**", "components/**/*.{global,island}.*"),
    ...app.uses("pinia") ? [] : app.files(sourceOf(app), "store/**"),
    ...app.files(serverOf(app), "{api,routes,middleware,plugins,tasks}/**"),
    ...app.files(app.folder, "{content,i18n/i18n}.config.*"),
    ...moduleFilesOf(app),
    ...["plugins", "css"].flatMap((name) => listedIn(app, name)),
  ],
  importsOneLevel: true,
};
