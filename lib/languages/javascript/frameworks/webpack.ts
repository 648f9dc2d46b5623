import { stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { type Alias, configsNamed, type Framework } from "./framework.ts";

/** The aliases of a webpack config, which other frameworks hand to a hook in their own. */
export function webpackAliases(app: App, config: unknown): Alias[] {
  return [
    ...app.aliases(app.setting("resolve.alias", config ?? {})),
    ...app.roots(app.setting("resolve.modules", config ?? {})),
  ];
}

/** webpack, and Rspack, which takes the same config. */
export const webpack: Framework = {
  packages: ["webpack-cli", "@rspack/cli"],
  configs: configsNamed(
    String
      .raw`(webpack|rspack)(\.[\w-]+)*\.(config|conf|base|common|shared|dev|development|prod|production)(\.[\w-]+)*`,
    String.raw`\.?webpack/(base|common|shared|config)`,
  ),
  aliases: (app) => webpackAliases(app, app.settings),
  extensions: (app) => stringsOf(app.setting("resolve.extensions")),
  entryPoints: (app) => app.filesIn(app.setting("entry") ?? "src", app.folderAt("context", ".")),
};
