import { configsNamed, type Framework } from "./framework.ts";

/** React Router as a framework, and Remix before it. */
export const reactRouter: Framework = {
  packages: ["@react-router/dev", "@remix-run/dev"],
  configs: configsNamed(String.raw`(react-router|remix)\.config`),
  entryPoints: (app) =>
    app.files(app.folderAt("appDirectory", "app"), "{root,routes,entry.client,entry.server}.*", "routes/**"),
};

/** TanStack Start and SolidStart, which both make routes of the files in one folder. */
export const fileRoutes: Framework = {
  packages: ["@tanstack/react-start", "@tanstack/router-plugin", "@solidjs/start"],
  entryPoints: (app) =>
    app.files(
      app.path("src"),
      "routes/**",
      "!routes/**/-*",
      "!routes/**/-*/**",
      "{app,router,start,client,server,entry-*}.*",
    ),
};
