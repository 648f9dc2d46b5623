import { join } from "node:path";
import ts from "typescript";
import { type LiveGraph } from "../lib/graph/mod.ts";
import { isComponent } from "../lib/languages/javascript/embedded.ts";
import type { Repo } from "../lib/repo/mod.ts";
import { resolutionsOf } from "../lib/languages/javascript/compiler/inputs.ts";

const OPTIONS: ts.CompilerOptions = {
  allowJs: true,
  allowImportingTsExtensions: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  moduleDetection: ts.ModuleDetectionKind.Force,
  noEmit: true,
  target: ts.ScriptTarget.ESNext,
};

/** In one program, a stray `declare module` of a workspace package would make every import of it resolve to nothing. */
function hidesPackage(file: string, packages: string[]): boolean {
  const text = file.endsWith(".d.ts") ? ts.sys.readFile(file) ?? "" : "";
  return ts.preProcessFile(text).ambientExternalModules?.some((name) => packages.includes(name)) ?? false;
}

/** TypeScript 6's language service over every script of a repo. It too gets the graph's resolutions for free. */
export async function languageService(repo: Repo, graph: LiveGraph): Promise<ts.LanguageService> {
  const snapshot = await graph.current();
  const files = snapshot.graph.modules.filter(({ id, language }) => language === "javascript" && !isComponent(id)).map((
    { id },
  ) => join(repo.root, id));
  const packages = snapshot.graph.workspace.map(({ name }) => name);
  const known = new Set(files.filter((file) => !hidesPackage(file, packages)));
  const cache = ts.createModuleResolutionCache(repo.root, (name) => name, OPTIONS);
  const resolutions = new Map([...snapshot.files].map(([file, { imports }]) => [file, resolutionsOf(imports)]));
  function resolve(specifier: string, from: string): ts.ResolvedModuleWithFailedLookupLocations {
    const target = resolutions.get(from.slice(repo.root.length + 1))?.get(specifier);
    const resolvedFileName = join(repo.root, target ?? "");
    if (!known.has(resolvedFileName)) return ts.resolveModuleName(specifier, from, OPTIONS, ts.sys, cache);
    return { resolvedModule: { resolvedFileName, extension: /(\.d)?\.\w+$/.exec(resolvedFileName)?.[0] ?? "" } };
  }
  return ts.createLanguageService({
    getScriptFileNames: () => [...known],
    getProjectVersion: () => "1",
    getScriptVersion: () => "1",
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ""),
    getCurrentDirectory: () => repo.root,
    getCompilationSettings: () => OPTIONS,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    readFile: ts.sys.readFile,
    fileExists: ts.sys.fileExists,
    resolveModuleNameLiterals: (literals, from) => literals.map(({ text }) => resolve(text, from)),
  });
}
