import { stringsOf } from "../../json.ts";
import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";
import { type Alias, asFallback, configsNamed, type Framework, VARIANT } from "./framework.ts";

/** electron-vite has a config for each process. */
const PROCESSES = ["main", "preload", "renderer"];
const INPUTS = ["input", "build.lib.entry", "build.ssr", "build.rollupOptions.input", "build.rolldownOptions.input"];
const TEST_PROJECTS = ["test.projects.*", "test.workspace.*"];

/** The aliases of a Vite config, which other frameworks nest in their own. */
export function viteAliases(app: App): Alias[] {
  const root = app.path(stringsOf(app.setting("root"))[0] ?? ".");
  return [
    ...app.aliases(app.values("resolve.alias"), root),
    ...root === app.folder ? [] : [{ find: /^\//, targets: [`${absolute(root)}/`] }],
    ...app.roots(["loadPaths", "includePaths", "paths"].map((name) => `css.preprocessorOptions.*.${name}`), "styles"),
  ];
}

/** A test's alias often puts a mock in a package's place, which is not what the code depends on. */
function testAliases(app: App): Alias[] {
  return [app, ...app.parts(...TEST_PROJECTS)]
    .flatMap((project) => project.aliases(project.values("test.alias", "resolve.alias"))).map(asFallback);
}

function testFiles(app: App): string[] {
  return [app, ...app.parts(...TEST_PROJECTS)].flatMap((project) => {
    const named = project.values("test.setupFiles", "test.globalSetup", "test.environment", "test.include");
    return app.filesIn(named, app.path(stringsOf(project.values("test.root", "root"))[0] ?? "."));
  });
}

export const vite: Framework = {
  packages: ["vite", "electron-vite"],
  configs: configsNamed(`(electron.)?vite${VARIANT}?.config${VARIANT}?`),
  aliases: (app) => [...[app, ...app.parts(...PROCESSES)].flatMap(viteAliases), ...testAliases(app)],
  extensions: (app) => stringsOf(app.setting("resolve.extensions")),
  entryPoints: (app) => [
    ...app.filesIn([app, ...app.parts(...PROCESSES, "environments.*")].map((part) => part.values(...INPUTS))),
    ...app.uses("electron-vite") ? app.filesIn(["src/main", "src/preload"]) : [],
    ...app.filesIn(app.optionsOf("laravel-vite-plugin").map(({ input, ssr }) => [input, ssr])),
    ...app.optionsOf("vite-plugin-pwa").flatMap(({ srcDir = "public", filename = "sw.js" }) =>
      app.filesIn(stringsOf([srcDir, filename]).join("/"))
    ),
    ...testFiles(app),
  ],
  buildsWithVite: true,
};

export const vitest: Framework = {
  configs: configsNamed(`vitest${VARIANT}?.config${VARIANT}?`, "vitest.workspace"),
  aliases: testAliases,
  entryPoints: testFiles,
};
