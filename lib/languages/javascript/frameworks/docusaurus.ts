import { configsNamed, type Framework } from "./framework.ts";

export const docusaurus: Framework = {
  packages: ["@docusaurus/core"],
  configs: configsNamed("docusaurus.config"),
  aliases: (app) => app.pathAliases({ "@site": ".", "@theme": "src/theme" }),
  entryPoints: (app) => [
    ...app.files(app.folder, "src/{pages,theme}/**", "!src/pages/**/_*", "!src/pages/**/_*/**", "sidebars*"),
    ...app.filesIn(app.values("plugins", "themes", "clientModules")),
  ],
};
