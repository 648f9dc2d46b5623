import { listOf, objectOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { OTHERS, patternOf } from "./config.ts";
import { type Alias, asFallback, type Framework } from "./framework.ts";

const LOADED = [
  ...["setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown", "testEnvironment", "testSequencer"],
  ...["transform", "reporters", "resolver", "runner", "snapshotResolver", "preset", "snapshotSerializers"],
];

function projectsOf(app: App): unknown[] {
  return [app.settings, ...listOf(app.setting("projects")).map(objectOf)];
}

function mappersOf(app: App, project: unknown): [string, unknown][] {
  return Object.entries(objectOf(app.setting("moduleNameMapper", project)));
}

/** A pattern for an extension, such as `\.css$`, with one target for every match. */
function isAssetMock(key: string, target: unknown): boolean {
  return /\\\.\(?[\w|?:]+\)?\$?$/.test(key) && !/\$\d/.test(stringsOf(target).join());
}

export const jest: Framework = {
  configs: /(^|\/)jest([.-][\w-]+)?\.config(\.[\w-]+)?\.(json|[mc]?[jt]s)$|(^|\/)jest-e2e\.json$/,
  manifestField: "jest",
  aliases: (app) =>
    projectsOf(app).flatMap((project): Alias[] => {
      const root = app.folderAt("rootDir", ".");
      // The target replaces the whole specifier.
      const entries = mappersOf(app, project).filter(([key, target]) => key !== OTHERS && !isAssetMock(key, target))
        .map(([key, replacement]) => ({
          find: patternOf(key.startsWith("^") ? `${key}.*` : `^.*?(?:${key}).*`),
          replacement,
        }));
      return [
        ...app.aliases(entries, root).map(asFallback),
        ...["modulePaths", "moduleDirectories"].flatMap((name) =>
          app.roots(app.setting(name, project), "fallback", root)
        ),
      ];
    }),
  entryPoints: (app) =>
    projectsOf(app).flatMap((project) => {
      const mocks = mappersOf(app, project).map(([, target]) => target);
      return app.filesIn([LOADED.map((name) => app.setting(name, project)), mocks], app.folderAt("rootDir", "."));
    }),
};
