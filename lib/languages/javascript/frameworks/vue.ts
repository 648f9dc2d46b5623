import { configsNamed, type Framework } from "./framework.ts";
import { viteAliases } from "./vite.ts";
import { webpackAliases } from "./webpack.ts";

export const vueCli: Framework = {
  packages: ["@vue/cli-service"],
  configs: configsNamed("vue.config"),
  aliases: (app) => [
    ...app.parts("chainWebpack", "configureWebpack").flatMap(webpackAliases),
    ...app.pathAliases({ "@": "src" }),
  ],
  entryPoints: (app) => app.filesIn(["src/main", app.setting("pages")]),
};

export const vitePress: Framework = {
  configs: configsNamed(".vitepress/config(/index)?"),
  aliases: (app) => app.parts("vite").flatMap(viteAliases),
  entryPoints: (app) => app.files(app.folder, ".vitepress/theme/index.*", "**/*.{data,paths}.{js,ts}"),
};
