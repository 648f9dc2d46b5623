import { objectOf } from "../../json.ts";
import { configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

export const vueCli: Framework = {
  packages: ["@vue/cli-service"],
  configs: configsNamed(String.raw`vue\.config`),
  aliases: (app) => [
    ...["chainWebpack", "configureWebpack"].flatMap((hook) => webpackAliases(app, app.afterHook(hook))),
    ...app.pathAliases({ "@": "src" }),
  ],
  entryPoints: (app) => app.filesIn(["src/main", Object.values(objectOf(app.setting("pages")))]),
};

export const vitePress: Framework = {
  configs: configsNamed(String.raw`\.vitepress/config(/index)?`),
  aliases: (app) => app.aliases(app.setting("vite.resolve.alias")),
  entryPoints: (app) => app.files(app.folder, ".vitepress/theme/index.*", "**/*.{data,paths}.{js,ts}"),
};
