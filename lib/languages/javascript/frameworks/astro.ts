import { configsNamed, type Framework } from "./framework.ts";
import { viteAliases } from "./vite.ts";

export const astro: Framework = {
  packages: ["astro"],
  configs: configsNamed("astro.config"),
  aliases: (app) => app.parts("vite").flatMap(viteAliases),
  entryPoints: (app) => [
    ...app.files(
      app.folderAt("srcDir", "src"),
      ...["pages/**", "!pages/**/_*", "!pages/**/_*/**"],
      "{middleware,middleware/index,actions,actions/index,content/config,content.config,live.config,fetch}.*",
    ),
    ...app.filesIn(
      app.optionsOf("@astrojs/starlight").map(({ components, routeMiddleware }) => [components, routeMiddleware]),
    ),
  ],
  buildsWithVite: true,
};
