import type { App } from "./app.ts";
import { absolute } from "../evaluator/repo_path.ts";
import { configsNamed, type Framework, SCRIPT } from "./framework.ts";

function placeOf(app: App, name: string, otherwise: string): string {
  return app.folderAt(`kit.files.${name}`, `${absolute(app.folderAt("kit.files.src", "src"))}/${otherwise}`);
}

export const svelteKit: Framework = {
  packages: ["@sveltejs/kit"],
  configs: configsNamed(String.raw`svelte\.config`),
  aliases: (app) => [
    ...app.pathAliases(app.setting("kit.alias")),
    { find: "$lib", targets: [absolute(placeOf(app, "lib", "lib"))] },
  ],
  entryPoints: (app) => [
    ...app.files(placeOf(app, "routes", "routes"), "**/+*"),
    ...app.files(placeOf(app, "params", "params"), `*.${SCRIPT}`),
    ...app.files(app.folderAt("kit.files.src", "src"), `{hooks,hooks.*,params,env,instrumentation.*}.${SCRIPT}`),
    ...app.filesIn([app.setting("kit.files.hooks"), absolute(placeOf(app, "serviceWorker", "service-worker"))]),
  ],
};
