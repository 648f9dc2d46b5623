import type { App } from "./app.ts";
import { absolute } from "../evaluator/repo_path.ts";
import { configsNamed, type Framework, SCRIPT } from "./framework.ts";

/** Its settings may be given to its Vite plugin instead. */
function kitOf(app: App): unknown {
  return app.setting("kit") ?? app.optionsBeside("@sveltejs/kit/vite")[0] ?? {};
}

function sourceOf(app: App): string {
  return app.folderAt("files.src", "src", app.folder, kitOf(app));
}

function placeOf(app: App, name: string, otherwise: string): string {
  return app.folderAt(`files.${name}`, `${absolute(sourceOf(app))}/${otherwise}`, app.folder, kitOf(app));
}

export const svelteKit: Framework = {
  packages: ["@sveltejs/kit"],
  configs: configsNamed(String.raw`svelte\.config`),
  aliases: (app) => [
    ...app.pathAliases(app.setting("alias", kitOf(app))),
    { find: "$lib", targets: [absolute(placeOf(app, "lib", "lib"))] },
  ],
  entryPoints: (app) => [
    ...app.files(placeOf(app, "routes", "routes"), "**/+*"),
    ...app.files(placeOf(app, "params", "params"), `*.${SCRIPT}`),
    ...app.files(sourceOf(app), `{hooks,hooks.*,params,env,instrumentation.*}.${SCRIPT}`),
    ...app.filesIn([app.setting("files.hooks", kitOf(app)), absolute(placeOf(app, "serviceWorker", "service-worker"))]),
  ],
};
