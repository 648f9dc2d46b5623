import { configsNamed, type Framework } from "./framework.ts";
import { webpackAliases } from "./webpack.ts";

const IN_APP = [
  ...["page", "layout", "template", "default", "loading", "route", "error", "global-error", "not-found"],
  ...["global-not-found", "forbidden", "unauthorized", "sitemap", "robots", "manifest"],
  ...["icon*", "apple-icon*", "opengraph-image*", "twitter-image*"],
];
const AT_TOP = ["middleware", "proxy", "instrumentation", "instrumentation-client", "mdx-components", "i18n/request"];

export const next: Framework = {
  packages: ["next"],
  configs: configsNamed(String.raw`next\.config`),
  aliases: (app) => [
    ...["turbopack", "experimental.turbo"].flatMap((name) => app.aliases(app.setting(`${name}.resolveAlias`))),
    ...webpackAliases(app, app.afterHook("webpack")),
    ...["includePaths", "loadPaths"].flatMap((name) => app.roots(app.setting(`sassOptions.${name}`), "styles")),
  ],
  entryPoints: (app) => [
    ...[".", "src"].flatMap((folder) =>
      // A folder whose name starts with `_` is private, and is no route.
      app.files(app.path(folder), `app/**/{${IN_APP}}.*`, "!app/**/_*/**", "pages/**", `{${AT_TOP}}.*`)
    ),
    ...app.filesIn(["images.loaderFile", "cacheHandler", "cacheHandlers"].map((name) => app.setting(name))),
  ],
};
