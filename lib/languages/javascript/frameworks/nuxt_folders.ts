import { parentOf } from "../../../protocol/paths.ts";
import { objectOf, stringsOf } from "../../json.ts";
import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";

/** Nuxt 4 takes `app` for the source folder if the app is there, and the project's folder if not. */
export function sourceOf(app: App): string {
  const hasApp = app.files(app.path("app"), "{app.vue,{pages,components,layouts,composables}/**}").length > 0;
  return app.folderAt("srcDir", hasApp ? "app" : ".");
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
    for (const specifier of [...local.reverse(), ...[layer.setting("extends")].flat(2).flatMap(stringsOf)]) {
      layers.add(layer.appAt(specifier) ?? app);
    }
  }
  return [...layers];
}

/** The files that a setting lists, each as a path, as `{ src }` or with its options. */
export function listedIn(app: App, name: string): string[] {
  return [app.setting(name)].flat(2).flatMap((entry) => stringsOf(objectOf(entry).src ?? entry))
    .flatMap((written) => app.fileOf(written) ?? app.filesIn(absolute(pathOf(app, written))));
}
