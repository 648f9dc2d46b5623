import { objectOf, stringOf } from "../../json.ts";
import { asFallback, configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

export const storybook: Framework = {
  configs: configsNamed(".(rn)?storybook/main"),
  aliases: (app) => app.parts("webpackFinal", "viteFinal").flatMap(webpackAliases).map(asFallback),
  entryPoints(app) {
    const stories = app.values("stories.*").map((entry) => {
      const { directory, files } = objectOf(entry);
      return typeof directory === "string" ? `${directory}/${stringOf(files) ?? "**/*.stories.*"}` : entry;
    });
    return app.filesIn([stories, "*"], app.configFolder);
  },
};
