import type { Framework } from "./framework.ts";

export const gatsby: Framework = {
  packages: ["gatsby"],
  entryPoints: (app) =>
    app.files(app.folder, "**/gatsby-{browser,config,node,ssr}.*", "src/{pages,api,templates}/**", "src/html.*"),
};
