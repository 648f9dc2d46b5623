import { configsNamed, type Framework } from "./framework.ts";

const FOLDERS = ["components", "layouts", "pages", "assets", "boot", "stores"];

export const quasar: Framework = {
  packages: ["@quasar/app-vite", "@quasar/app-webpack"],
  configs: configsNamed("quasar.conf(ig)?"),
  aliases: (app) => [
    ...app.aliases(app.setting("build.alias")),
    ...app.pathAliases({ app: ".", src: "src", ...Object.fromEntries(FOLDERS.map((name) => [name, `src/${name}`])) }),
  ],
  entryPoints: (app) => [
    ...app.filesIn(["src/App.vue", "src/router", "src/stores", "src/store", "src-{ssr,pwa,electron,bex}/**"]),
    ...app.filesIn(app.setting("boot"), app.path("src/boot")),
    ...app.filesIn(app.setting("css"), app.path("src/css")),
  ],
};
