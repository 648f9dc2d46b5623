import { configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

/** Create React App, and the tools that change its webpack config. */
export const createReactApp: Framework = {
  packages: ["react-scripts"],
  configs: configsNamed("craco.config", "config-overrides"),
  aliases: (app) => [
    ...app.aliases([...app.values("webpack.alias"), ...app.optionsOf("customize-cra.addWebpackAlias")]),
    ...[app, ...app.parts("webpack", "webpack.configure")].flatMap(webpackAliases),
  ],
  entryPoints: (app) => app.filesIn(["index", "setupTests", "setupProxy", "service-worker"], app.path("src")),
};
