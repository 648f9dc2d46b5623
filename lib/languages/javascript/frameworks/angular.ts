import type { App } from "./app.ts";
import type { Framework } from "./framework.ts";

/** Nx has one project in each project.json. */
const TARGETS = ["projects.*.architect.*", "projects.*.targets.*", "architect.*", "targets.*"];
const LOADED = "main browser server ssr polyfills scripts styles fileReplacements karmaConfig".split(" ");

/** The options of every target and configuration. */
function optionsOf(app: App): App[] {
  return app.parts(...TARGETS).flatMap((target) => target.parts("options", "configurations.*"));
}

function baseOf(app: App): string {
  return app.file?.endsWith("project.json") ? "." : app.folder;
}

export const angular: Framework = {
  configs: /(^|\/)(angular|project|ng-package)\.json$/,
  aliases: (app) =>
    optionsOf(app).flatMap((options) =>
      options.roots(["stylePreprocessorOptions.includePaths"], "styles", baseOf(app))
    ),
  entryPoints: (app) => [
    ...app.filesIn(optionsOf(app).map((options) => options.values(...LOADED)), baseOf(app)),
    ...app.file?.endsWith("ng-package.json") ? app.filesIn(app.setting("lib.entryFile") ?? "src/public_api") : [],
  ],
};
