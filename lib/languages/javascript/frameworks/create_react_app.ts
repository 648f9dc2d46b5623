import { configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

/** Create React App, and the tools that change its webpack config. */
export const createReactApp: Framework = {
  packages: ["react-scripts"],
  configs: configsNamed(String.raw`craco\.config`, "config-overrides"),
  aliases: (app) => [
    ...app.aliases(app.setting("webpack.alias")),
    ...[app.settings, app.afterHook("webpack.configure")].flatMap((config) => webpackAliases(app, config)),
    ...app.optionsOf("customize-cra.addWebpackAlias").flatMap((table) => app.aliases(table)),
  ],
  entryPoints: (app) => app.filesIn(["index", "setupTests", "setupProxy", "service-worker"], app.path("src")),
};
