import { absolute } from "../evaluator/repo_path.ts";
import { asFallback, configsNamed, type Framework } from "./framework.ts";
import { layersOf, listedIn, serverOf, sharedOf, sourceOf } from "./nuxt_folders.ts";
import { autoImportsOf } from "./nuxt_imports.ts";
import { moduleFilesOf } from "./nuxt_module.ts";
import { viteAliases } from "./vite.ts";
import { webpackAliases } from "./webpack.ts";

export const nuxt: Framework = {
  packages: ["nuxt"],
  configs: configsNamed("nuxt.config"),
  aliases: (app) => [
    ...app.aliases(app.setting("alias")),
    ...app.aliases(app.setting("nitro.alias")).map(asFallback),
    ...app.parts("vite").flatMap(viteAliases),
    ...app.parts("build.extend").flatMap(webpackAliases),
    ...app.pathAliases({
      "~~": ".",
      "@@": ".",
      "#shared": absolute(sharedOf(app)),
      "#server": absolute(serverOf(app)),
    }),
    ...app.pathAliases({ assets: "assets", public: "public" }, sourceOf(app)).map(asFallback),
    // A layer's `~` is that of the app which extends it, unless the layer has the file itself.
    ...["~", "@"].map((find) => ({ find, targets: layersOf(app).map((layer) => absolute(sourceOf(layer))) })),
  ],
  autoImports: autoImportsOf,
  entryPoints: (app) => [
    ...["pages", "layouts", "middleware", "plugins"].flatMap((name) =>
      app.files(app.folderAt(`dir.${name}`, name, sourceOf(app)), "**")
    ),
    ...app.files(sourceOf(app), "{app,App,error}.vue", "{app.config,router.options,app/router.options}.*"),
    // These are registered for all pages and for Markdown, where a name may be made at run time.
    ...app.files(sourceOf(app), "components/{global,islands,content}/**", "components/**/*.{global,island}.*"),
    ...app.uses("pinia") ? [] : app.files(sourceOf(app), "store/**"),
    ...app.files(serverOf(app), "{api,routes,middleware,plugins,tasks}/**"),
    ...app.files(app.folder, "{content,i18n/i18n}.config.*"),
    ...moduleFilesOf(app),
    ...listedIn(app, "plugins", "css"),
  ],
  buildsWithVite: true,
};
