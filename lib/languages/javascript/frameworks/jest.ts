import { objectOf, stringsOf } from "../../json.ts";
import type { App } from "./app.ts";
import { OTHERS, patternOf } from "./config.ts";
import type { Alias, Framework } from "./framework.ts";

const LOADED = [
  ...["setupFiles", "setupFilesAfterEnv", "globalSetup", "globalTeardown", "testEnvironment", "testSequencer"],
  ...["transform", "reporters", "resolver", "runner", "snapshotResolver", "preset", "snapshotSerializers"],
];

/** The config and each of its projects, with the folder that `<rootDir>` stands for. A project does not inherit it. */
function projectsOf(app: App): [project: App, root: string][] {
  return [app, ...app.parts("projects.*")].map((one) => {
    const isFromCwd = one !== app && /^[^<]/.test(stringsOf(one.setting("rootDir"))[0] ?? "");
    return [one, one.folderAt("rootDir", ".", isFromCwd ? app.folder : app.configFolder)];
  });
}

/** A pattern for an extension, such as `\.css$`, with one target for every match. */
function isAssetMock(key: string, target: unknown): boolean {
  return /\\\.\(?[\w|?:]+\)?\$?$/.test(key) && !/\$\d/.test(stringsOf(target).join());
}

function aliasesOf([project, root]: [App, string]): Alias[] {
  const mappers = Object.entries(objectOf(project.setting("moduleNameMapper")))
    .filter(([key, target]) => key !== OTHERS && !isAssetMock(key, target))
    .map(([key, replacement]) => ({ find: patternOf(key), replacement }));
  return [
    ...project.aliases(mappers, root).map((one): Alias => ({ ...one, replacesAll: true, only: "fallback" })),
    ...project.roots(["modulePaths", "moduleDirectories"], "fallback", root),
  ];
}

export const jest: Framework = {
  configs: /(^|\/)jest([.-][\w-]+)?\.config(\.[\w-]+)?\.(json|[mc]?[jt]s)$|(^|\/)jest-e2e\.json$/,
  manifestField: "jest",
  aliases: (app) => projectsOf(app).flatMap(aliasesOf),
  entryPoints: (app) =>
    projectsOf(app).flatMap(([project, root]) => app.filesIn(project.values(...LOADED, "moduleNameMapper"), root)),
};
