import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { type JsonObject, objectOf, stringOf, stringsOf } from "../../json.ts";
import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";
import type { AutoImports, Component } from "./framework.ts";
import { layersOf, pathOf, serverOf, sharedOf } from "./nuxt_folders.ts";
import { additionsOf } from "./nuxt_module.ts";
import { exportersIn, joinWords, namesIn } from "./unplugin.ts";

const COMPONENT_EXTENSIONS = ["vue", "js", "jsx", "mjs", "ts", "tsx"];
const COMPONENT_FOLDERS = ["components/global", "components/islands", "components"];

/** A file takes its name from the first of these that it is in, so the deepest come first. */
function componentFoldersOf(app: App): JsonObject[] {
  const [stated = true] = app.values("components.dirs", "components");
  const entries = stated === true || (objectOf(stated) === stated && !app.setting("components.path"))
    ? COMPONENT_FOLDERS
    : [stated || []].flat();
  const depthOf = ({ path }: JsonObject): number => pathOf(app, stringOf(path) ?? "").split("/").length;
  return entries.map((entry) => objectOf(typeof entry === "string" ? { path: entry } : entry))
    .sort((a, b) => depthOf(b) - depthOf(a));
}

function componentsOf(app: App): Component[] {
  const tags = new Map<string, string>();
  for (const options of [...componentFoldersOf(app), ...additionsOf(app, "addComponentsDir")]) {
    const { path, prefix, pathPrefix, ignore, pattern, extensions = COMPONENT_EXTENSIONS } = options;
    const folder = pathOf(app, stringOf(path) ?? "components");
    const wanted = stringsOf(pattern ?? stringsOf(extensions).map((end) => `**/*.${end.replace(/^\./, "")}`));
    for (const file of app.files(folder, ...wanted, ...stringsOf(ignore).map((glob) => `!${glob}`))) {
      const name = nameOf(file).replace(/(\.(client|server))?(\.(global|island))*\.\w+$/, "");
      const below = pathPrefix === false ? "" : parentOf(file).slice(folder.length + 1).replace(/\([^/]*\)/g, "");
      const own = name.toLowerCase() !== "index" ? name : pathPrefix === false ? nameOf(parentOf(file)) : "";
      tags.getOrInsert(file, joinWords([...stringsOf(prefix), below].join("/"), own));
    }
  }
  const single = additionsOf(app, "addComponent").flatMap(({ name, filePath, export: exported }) =>
    app.filesIn(stringsOf(filePath).map((path) => absolute(pathOf(app, path))))
      .map((file) => ({ tag: stringOf(name) ?? "", file, name: stringOf(exported) }))
  );
  return [...[...tags].map(([file, tag]) => ({ tag, file })), ...single];
}

/** The names that Nuxt gives an app, and those that it gives its server. */
export function autoImportsOf(app: App): AutoImports[] {
  const layers = layersOf(app);
  const servers = layers.map(serverOf);
  const isServer = (file: string): boolean => servers.some((server) => isWithin(file, server));
  const added = (...names: string[]): JsonObject[] =>
    layers.flatMap((layer) => names.flatMap((name) => additionsOf(layer, name)));
  const exporters = (foldersOf: (layer: App) => unknown[]): string[] =>
    layers.flatMap((layer) =>
      exportersIn(layer, stringsOf(foldersOf(layer)).map((one) => absolute(pathOf(layer, one))))
    );
  const addedFolders = (name: string): string[] =>
    exporters((layer) => additionsOf(layer, name).map(({ path }) => path));
  const shared = exporters((layer) => ["utils", "types"].map((name) => `${absolute(sharedOf(layer))}/${name}`));
  const stores = (layer: App): string[] =>
    app.uses("@pinia/nuxt") ? stringsOf(layer.setting("pinia.storesDirs") ?? "stores") : [];
  return [{
    reaches: (file) => layers.some(({ folder }) => isWithin(file, folder)) && !isServer(file),
    exporters: [
      ...exporters((layer) => ["composables", "utils", "types", ...layer.values("imports.dirs.*"), ...stores(layer)]),
      ...addedFolders("addImportsDir"),
      ...shared,
    ],
    listed: namesIn([
      ...layers.flatMap((layer) => layer.values("imports.presets.*", "imports.imports.*")),
      ...added("addImports", "addImportsSources"),
    ]),
    components: layers.flatMap(componentsOf),
    hasLazyTags: true,
  }, {
    reaches: isServer,
    exporters: [
      ...servers.flatMap((server) => exportersIn(app, [`${absolute(server)}/{utils,types}/**`])),
      ...layers.flatMap((layer) => exportersIn(layer, layer.values("nitro.imports.dirs.*"))),
      ...addedFolders("addServerImportsDir"),
      ...shared,
    ],
    listed: namesIn(added("addServerImports")),
  }];
}
