import { pascalCase, splitByCase } from "scule";
import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { objectOf, stringOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { absolute } from "../evaluator/repo_path.ts";
import { type Alias, type AutoImports, configsNamed, type Framework, SCRIPT } from "./framework.ts";
import { exportersIn } from "./unplugin.ts";
import { viteAliases } from "./vite.ts";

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

/** `base/foo/Button.vue` is `BaseFooButton`, and so is `base/foo/FooButton.vue`: words that repeat count once. */
function tagOf(file: string, prefix: string[]): string {
  const own = splitByCase(file);
  const lower = (words: string[]): string => `${words.join("/").toLowerCase()}/`;
  const repeated = prefix.findIndex((_, at) => lower(own).startsWith(lower(prefix.slice(at))));
  return pascalCase([...repeated < 0 ? prefix : prefix.slice(0, repeated), ...own]);
}

function componentsOf(app: App): [string, string][] {
  const stated = app.setting("components.dirs") ?? app.setting("components");
  const usual = ["components/global", "components/islands", "components"];
  const folders =
    (Array.isArray(stated) ? stated : typeof stated === "string" ? [stated] : stated === false ? [] : usual)
      .map((entry) => objectOf(typeof entry === "string" ? { path: entry } : entry));
  const seen = new Set<string>();
  return folders.flatMap(({ path, prefix, pathPrefix, pattern = `**/*.{vue,${SCRIPT.slice(1)}` }) => {
    const folder = pathOf(app, stringOf(path) ?? "components");
    return app.files(folder, ...stringsOf(pattern)).filter((file) => !seen.has(file)).map((file): [string, string] => {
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
  const shared = exporters(() => ["~~/shared/utils", "~~/shared/types"]);
  const stores = (layer: App): string[] =>
    app.uses("@pinia/nuxt") ? stringsOf(layer.setting("pinia.storesDirs") ?? "stores") : [];
  return [{
    reaches: (file) => isOwn(file) && !isServer(file),
    exporters: [
      ...exporters((layer) => ["composables", "utils", ...stringsOf(layer.setting("imports.dirs")), ...stores(layer)]),
      ...shared,
    ],
    components: layers.flatMap(componentsOf),
    hasLazyTags: true,
  }, {
    reaches: isServer,
    exporters: [
      ...exporters((layer) => [
        `${absolute(serverOf(layer))}/{utils,types}/**`,
        ...stringsOf(layer.setting("nitro.imports.dirs")).map((folder) => absolute(layer.path(folder))),
      ]),
      ...shared,
    ],
  }];
}

export const nuxt: Framework = {
  packages: ["nuxt"],
  configs: configsNamed(String.raw`nuxt\.config`),
  aliases: (app) => [
    ...app.aliases(app.setting("alias")),
    ...app.aliases(app.setting("nitro.alias")).map((alias): Alias => ({ ...alias, only: "fallback" })),
    ...viteAliases(app, app.setting("vite")),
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
    ...app.files(app.folder, `modules/{*,*/index}.${SCRIPT}`, "modules/*/runtime/**", "{content,i18n/i18n}.config.*"),
    ...["modules", "plugins", "css"].flatMap((name) => [app.setting(name)].flat(2))
      .flatMap((entry) => stringsOf(objectOf(entry).src ?? entry)).flatMap((path) =>
        app.filesIn(absolute(pathOf(app, path)))
      ),
  ],
  importsOneLevel: true,
};
