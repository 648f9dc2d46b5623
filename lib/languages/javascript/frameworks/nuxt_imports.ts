import { pascalCase, splitByCase } from "scule";
import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { type JsonObject, objectOf, stringOf, stringsOf } from "../../json.ts";
import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";
import type { AutoImports } from "./framework.ts";
import { layersOf, pathOf, serverOf } from "./nuxt_folders.ts";
import { additionsOf } from "./nuxt_module.ts";
import { exportersIn, namesIn } from "./unplugin.ts";

const COMPONENT_EXTENSIONS = ["vue", "js", "jsx", "mjs", "ts", "tsx"];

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
  return folders.flatMap(({ path, prefix, pathPrefix, ignore, pattern, extensions = COMPONENT_EXTENSIONS }) => {
    const folder = pathOf(app, stringOf(path) ?? "components");
    const wanted = pattern ? stringsOf(pattern) : stringsOf(extensions).map((end) => `**/*.${end.replace(/^\./, "")}`);
    const globs = [...wanted, ...stringsOf(ignore).map((glob) => `!${glob}`)];
    return app.files(folder, ...globs).filter((file) => !seen.has(file)).map((file): [string, string] => {
      seen.add(file);
      const name = nameOf(file).replace(/(\.(client|server))?(\.(global|island))*\.\w+$/, "");
      const below = pathPrefix === false ? "" : parentOf(file).slice(folder.length + 1).replace(/\([^/]*\)/g, "");
      const own = name.toLowerCase() !== "index" ? name : pathPrefix === false ? nameOf(parentOf(file)) : "";
      return [tagOf(own, [stringOf(prefix) ?? "", below].flatMap((part) => splitByCase(part)).filter(Boolean)), file];
    });
  });
}

function componentsOf(layer: App): NonNullable<AutoImports["components"]> {
  const single = additionsOf(layer, "addComponent").flatMap(({ name, filePath, export: exported }) =>
    layer.filesIn(stringsOf(filePath).map((path) => absolute(pathOf(layer, path))))
      .map((file): [string, string, string?] => [stringOf(name) ?? "", file, stringOf(exported)])
  );
  return [...componentsIn(layer, [...componentFoldersOf(layer), ...additionsOf(layer, "addComponentsDir")]), ...single];
}

function addedFolders(layer: App, name: string): string[] {
  return additionsOf(layer, name).flatMap(({ path }) => stringsOf(path));
}

function presetsOf(layer: App): unknown[] {
  return [
    ...["imports.presets", "imports.imports"].flatMap((name) => layer.setting(name)),
    ...["addImports", "addImportsSources"].flatMap((name) => additionsOf(layer, name)),
  ];
}

/** The names that Nuxt gives an app, and those that it gives its server. */
export function autoImportsOf(app: App): AutoImports[] {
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
      ...exporters((layer) => addedFolders(layer, "addImportsDir")),
      ...shared,
    ],
    listed: namesIn(layers.flatMap(presetsOf)),
    components: layers.flatMap(componentsOf),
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
    listed: namesIn(layers.flatMap((layer) => additionsOf(layer, "addServerImports"))),
  }];
}
