import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";
import { configsNamed, type Framework, SCRIPT } from "./framework.ts";

/** Its settings may be given to its Vite plugin instead. */
function kitOf(app: App): App {
  const beside = app.all.filter(({ folder }) => folder === app.folder);
  return app.with(app.setting("kit") ?? beside.flatMap((one) => one.optionsOf("@sveltejs/kit/vite"))[0]);
}

/** Where `kit.files` puts something, or else its usual place in the source folder. */
function placeOf(app: App, name: string, usual = name): string {
  const kit = kitOf(app);
  return kit.folderAt(`files.${name}`, `${absolute(kit.folderAt("files.src", "src"))}/${usual}`);
}

export const svelteKit: Framework = {
  packages: ["@sveltejs/kit"],
  configs: configsNamed("svelte.config"),
  aliases: (app) => app.pathAliases([kitOf(app).setting("alias"), { $lib: absolute(placeOf(app, "lib")) }]),
  entryPoints: (app) => [
    ...app.files(placeOf(app, "routes"), "**/+*"),
    ...app.files(placeOf(app, "params"), `*.${SCRIPT}`),
    ...app.files(placeOf(app, "src", "."), `{hooks,hooks.*,params,env,instrumentation.*}.${SCRIPT}`),
    ...app.filesIn([kitOf(app).setting("files.hooks"), absolute(placeOf(app, "serviceWorker", "service-worker"))]),
  ],
};
