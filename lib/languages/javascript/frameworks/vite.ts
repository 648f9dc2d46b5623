import { listOf, stringOf, stringsOf } from "../../json.ts";
import { absolute } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";
import { type Alias, asFallback, configsNamed, type Framework } from "./framework.ts";

/** The aliases of a Vite config, which other frameworks nest in their own. */
export function viteAliases(app: App, config: unknown): Alias[] {
  const at = (name: string): unknown => app.setting(name, config ?? {});
  const root = app.path(stringOf(at("root")) ?? ".");
  const loadPaths = ["scss.loadPaths", "scss.includePaths", "sass.loadPaths", "less.paths"];
  return [
    ...app.aliases(at("resolve.alias"), root),
    ...root === app.folder ? [] : [{ find: /^\//, targets: [`${absolute(root)}/`] }],
    ...loadPaths.flatMap((name) => app.roots(at(`css.preprocessorOptions.${name}`), "styles")),
  ];
}

/** electron-vite has a config for each process. */
function partsOf(app: App): unknown[] {
  return [app.settings, ...["main", "preload", "renderer"].flatMap((part) => app.setting(part) ?? [])];
}

const INPUTS = ["build.lib.entry", "build.ssr", "build.rollupOptions.input", "build.rolldownOptions.input"];
const TEST_ALIASES = ["test.alias", "resolve.alias"];

export const vite: Framework = {
  packages: ["vite", "electron-vite"],
  configs: configsNamed(String.raw`(electron\.)?vite(\.[\w-]+)?\.config(\.[\w-]+)?`),
  aliases: (app) => [
    ...partsOf(app).flatMap((config) => viteAliases(app, config)),
    ...testAliases(app, ["test.alias"]),
  ],
  extensions: (app) => stringsOf(app.setting("resolve.extensions")),
  entryPoints: (app) => [
    ...partsOf(app).flatMap((config) => app.filesIn(INPUTS.map((name) => app.setting(name, config)))),
    ...app.uses("electron-vite") ? app.filesIn(["src/main", "src/preload"]) : [],
    ...app.filesIn(app.optionsOf("laravel-vite-plugin").map(({ input, ssr }) => [input, ssr])),
    ...app.optionsOf("vite-plugin-pwa").flatMap(({ srcDir, filename }) => app.filesIn(`${srcDir}/${filename}`)),
    ...testFiles(app),
  ],
  buildsWithVite: true,
};

/** Vitest's projects that a config holds itself. */
function projectsOf(app: App): unknown[] {
  return listOf(app.setting("test.projects") ?? app.setting("test.workspace"));
}

/** A test's alias often puts a mock in a package's place, which is not what the code depends on. */
function testAliases(app: App, settings: string[]): Alias[] {
  const values = [
    ...settings.map((name) => app.setting(name)),
    ...projectsOf(app).flatMap((project) => TEST_ALIASES.map((name) => app.setting(name, project))),
  ];
  return values.flatMap((value) => app.aliases(value)).map(asFallback);
}

function testFiles(app: App): string[] {
  return [app.setting("test"), ...projectsOf(app).map((project) => app.setting("test", project))].flatMap((test) =>
    app.filesIn(["setupFiles", "globalSetup", "environment", "include"].map((name) => app.setting(name, test ?? {})))
  );
}

export const vitest: Framework = {
  configs: configsNamed(String.raw`vitest(\.[\w-]+)?\.config(\.[\w-]+)?`, String.raw`vitest\.workspace`),
  aliases: (app) => testAliases(app, TEST_ALIASES),
  entryPoints: testFiles,
};
