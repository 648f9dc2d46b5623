import { isWithin } from "../../../protocol/paths.ts";
import type { App } from "./app.ts";
import { absolute } from "../evaluator/repo_path.ts";
import { configsNamed, type Framework } from "./framework.ts";
import { exportersIn } from "./unplugin.ts";

function sourceOf(app: App): string {
  return app.folderAt(app.setting("serverDir") ? "serverDir" : "srcDir", ".");
}

/** Nuxt's server, used alone. */
export const nitro: Framework = {
  configs: configsNamed("nitro.config"),
  aliases: (app) => [
    ...app.aliases(app.setting("alias")),
    ...app.pathAliases({ "~~": ".", "@@": ".", "~": absolute(sourceOf(app)), "@": absolute(sourceOf(app)) }),
  ],
  autoImports: (app) => [{
    reaches: (file) => isWithin(file, app.folder),
    exporters: exportersIn(app, [`${absolute(sourceOf(app))}/utils/**`, ...app.values("imports.dirs.*")]),
  }],
  entryPoints: (app) => app.files(sourceOf(app), "{api,routes,middleware,plugins,tasks}/**"),
};
