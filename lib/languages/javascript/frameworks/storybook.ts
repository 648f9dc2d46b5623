import { listOf, objectOf } from "../../json.ts";
import { asFallback, configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

export const storybook: Framework = {
  configs: configsNamed(String.raw`\.(rn)?storybook/main`),
  aliases: (app) =>
    ["webpackFinal", "viteFinal"].flatMap((hook) => webpackAliases(app, app.afterHook(hook)))
      .map(asFallback),
  entryPoints(app) {
    const stories = listOf(app.setting("stories")).map((entry) => {
      const { directory, files = "**/*.stories.*" } = objectOf(entry);
      return directory ? `${directory}/${files}` : entry;
    });
    return app.filesIn([stories, "*"], app.path(".storybook"));
  },
};
