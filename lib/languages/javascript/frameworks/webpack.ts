import { stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { type Alias, configsNamed, type Framework, VARIANT } from "./framework.ts";

const MODES = "config|conf|base|common|shared|dev|development|prod|production";

/** The aliases of a webpack config, which other frameworks hand to a hook in their own. */
export function webpackAliases(app: App): Alias[] {
  return [...app.aliases(app.values("resolve.alias")), ...app.roots(["resolve.modules"])];
}

/** webpack, and Rspack, which takes the same config. */
export const webpack: Framework = {
  packages: ["webpack-cli", "@rspack/cli"],
  configs: configsNamed(`(webpack|rspack)${VARIANT}*.(${MODES})${VARIANT}*`, ".?webpack/(base|common|shared|config)"),
  aliases: webpackAliases,
  extensions: (app) => stringsOf(app.setting("resolve.extensions")),
  entryPoints: (app) => app.filesIn(app.setting("entry") ?? "src", app.folderAt("context", ".")),
};
