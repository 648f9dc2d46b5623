import { nameOf, parentOf, ROOT } from "../../protocol/paths.ts";
import type { Linker } from "../language.ts";
import { isStandard, type Modules } from "./modules/modules.ts";
import { isExported } from "./syntax/file.ts";
import type { Program, Source } from "./types/program.ts";

export function declaresFunction({ declared }: Source, wanted: string): boolean {
  return declared.some(({ kind, name }) => kind === "function" && name === wanted);
}

function isProgram(file: Source): boolean {
  return file.syntax.package === "main" && !file.isTest && declaresFunction(file, "main");
}

/** The file that best stands for a package: the one with its name, or else the one that declares most types. */
export function mainFileOf(files: Source[]): Source | undefined {
  const weight = ({ path, syntax, declared }: Source): number =>
    nameOf(path) === `${syntax.package}.go`
      ? Number.MAX_SAFE_INTEGER
      : declared.filter(({ kind, name, local }) => kind === "type" && !local && isExported(name)).length;
  return files.filter(({ isTest }) => !isTest).sort((a, b) => weight(b) - weight(a))[0];
}

export function entryPointsOf(program: Program, modules: Modules): ReturnType<Linker["entryPoints"]> {
  const programs = [...program.files.values()].filter(isProgram);
  // A program that no build includes is a script, such as a generator.
  const isScript = ({ isIgnored, path }: Source): boolean => isIgnored || /(^|\/)(hack|scripts)\//.test(path);
  const { scripts = [], built = [] } = Object.groupBy(programs, (file) => isScript(file) ? "scripts" : "built");
  const libraries = [...modules.modules.keys()].flatMap((folder) => {
    const scope = program.importable(folder);
    return (scope && scope.name !== "main" && mainFileOf(scope.files)) || [];
  });
  const starts = [...built, ...libraries].map(({ path }) => path);
  const isRoot = (path: string): boolean => parentOf(path) === ROOT || /^cmd\/([^/]+\/)?[^/]+$/.test(path);
  return {
    root: starts.filter(isRoot),
    mains: starts.filter((path) => !isRoot(path)),
    subpaths: scripts.map(({ path }) => path),
  };
}

/** Programs, packages that other modules may import, and files that act through `init` or through interfaces. */
export function loadedFilesOf(program: Program, modules: Modules): string[] {
  const isPublic = ({ path, syntax }: Source): boolean => {
    const module = modules.modules.get(modules.homeOf(path) ?? "")?.module;
    return syntax.package !== "main" && !/(^|\/)internal\//.test(path) && !(module && isStandard(module));
  };
  // A file with no declarations holds the package's documentation, directives, or imports for their effect.
  const actsAlone = (file: Source): boolean =>
    file.declared.length === 0 || declaresFunction(file, "init") ||
    file.syntax.imports.some(({ alias, path }) => alias === "_" || path === "C") ||
    file.declared.some(({ kind, name }) => kind === "method" || name === "_");
  return [...program.files.values()].filter((file) => isProgram(file) || isPublic(file) || actsAlone(file))
    .map(({ path }) => path);
}

/** The importable files of each module that is a library, which its top package shows. */
export function publicModulesOf(program: Program, modules: Modules): string[] {
  const isLibrary = (folder: string): boolean => (program.importable(folder)?.name ?? "main") !== "main";
  const libraries = new Set<string | undefined>([...modules.modules.keys()].filter(isLibrary));
  return [...program.files.values()].filter(({ path, syntax, isTest }) =>
    !isTest && syntax.package !== "main" && !/(^|\/)internal\//.test(path) && libraries.has(modules.homeOf(path))
  ).map(({ path }) => path);
}
