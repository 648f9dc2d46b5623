import { parentOf } from "../../../protocol/paths.ts";
import { objectOf, stringsOf } from "../../json.ts";
import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";

/** What shows that `app` is the source folder, as in Nuxt 4. Before that, it only held a few options. */
const SOURCES =
  "{app.vue,app.config.*,{pages,components,layouts,composables,utils,stores,plugins,middleware,assets}/**}";

export function sourceOf(app: App): string {
  return app.folderAt("srcDir", app.files(app.path("app"), SOURCES).length > 0 ? "app" : ".");
}

export function sharedOf(app: App): string {
  return app.folderAt("dir.shared", "shared");
}

/** Nuxt 3 has the server inside the source folder, and Nuxt 4 beside it. */
export function serverOf(app: App): string {
  const inside = app.path("server", sourceOf(app));
  return app.folderAt("serverDir", app.files(inside, "**").length > 0 ? absolute(inside) : "server");
}

/** A path that may start with one of Nuxt's aliases, as a config has it. */
export function pathOf(app: App, written: string): string {
  return /^(~~|@@)\//.test(written)
    ? app.path(written.slice(3))
    : app.path(written.replace(/^[~@]\//, ""), sourceOf(app));
}

/** The app and all that it extends, which share their auto-imports. An earlier one overrides a later one. */
export function layersOf(app: App): App[] {
  const layers = new Set([app]);
  for (const layer of layers) {
    const local = layer.files(layer.path("layers"), "*/nuxt.config.*").map((file) => absolute(parentOf(file)));
    for (const specifier of [...local.reverse(), ...stringsOf(layer.values("extends").flat(2))]) {
      layers.add(layer.appAt(specifier) ?? app);
    }
  }
  return [...layers];
}

/** The files that some settings list, each as a path, as `{ src }` or with its options. */
export function listedIn(app: App, ...names: string[]): string[] {
  return app.values(...names).flat(2).flatMap((entry) => stringsOf(objectOf(entry).src ?? entry))
    .flatMap((written) => app.fileOf(written) ?? app.filesIn(absolute(pathOf(app, written))));
}
