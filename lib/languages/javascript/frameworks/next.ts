import { configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

const IN_APP = [
  ...["page", "layout", "template", "default", "loading", "route", "error", "global-error", "not-found"],
  ...["global-not-found", "forbidden", "unauthorized", "sitemap", "robots", "manifest"],
  "{icon,apple-icon,opengraph-image,twitter-image}{,[0-9]}",
];
const AT_TOP = ["middleware", "proxy", "instrumentation", "instrumentation-client", "mdx-components", "i18n/request"];

export const next: Framework = {
  packages: ["next"],
  configs: configsNamed("next.config"),
  aliases: (app) => [
    ...app.aliases(app.values("turbopack.resolveAlias", "experimental.turbo.resolveAlias")),
    ...app.parts("webpack").flatMap(webpackAliases),
    ...app.roots(["sassOptions.includePaths", "sassOptions.loadPaths"], "styles"),
  ],
  entryPoints: (app) => [
    ...[".", "src"].flatMap((folder) =>
      // A folder whose name starts with `_` is private, and is no route.
      app.files(app.path(folder), `app/**/{${IN_APP}}.*`, "!app/**/_*/**", "pages/**", `{${AT_TOP}}.*`)
    ),
    ...app.filesIn(app.values("images.loaderFile", "cacheHandler", "cacheHandlers")),
  ],
};
