import { stringsOf } from "../../json.ts";
import { configsNamed, type Framework } from "./framework.ts";

/** React Router as a framework, and Remix before it. */
export const reactRouter: Framework = {
  packages: ["@react-router/dev", "@remix-run/dev"],
  configs: configsNamed("(react-router|remix).config"),
  entryPoints: (app) =>
    app.files(app.folderAt("appDirectory", "app"), "{root,routes,entry.client,entry.server}.*", "routes/**"),
};

/** React Router's `routes.ts`, which names the file of each route. */
export const routeList: Framework = {
  packages: ["@react-router/dev"],
  configs: configsNamed("(app|src)/routes"),
  needsPackage: true,
  entryPoints: (app) =>
    app.filesIn(app.callsOf("@react-router/dev/routes").flatMap(stringsOf).filter((one) => /\.\w+$/.test(one))),
};

/** TanStack Start and SolidStart, which both make routes of the files in one folder. */
export const fileRoutes: Framework = {
  packages: ["@tanstack/react-start", "@tanstack/router-plugin", "@solidjs/start"],
  entryPoints: (app) =>
    app.files(app.path("src"), "routes/**", "!routes/**/-*{,/**}", "{app,router,start,client,server,entry-*}.*"),
};
