import { showsServer } from "../languages/http/libraries.ts";
import type { Import, Linker, Syntax } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import type { Edge, EdgeKind, Module, Problem, WorkspacePackage } from "../protocol/graph.ts";
import { parentOf } from "../protocol/paths.ts";
import { isMinified } from "../text/lines.ts";
import { compareText, count } from "../text/words.ts";
import { isBundleName, kindOf, roleOf } from "./classify.ts";
import type { Facts } from "./facts.ts";
import { distinct } from "../text/distinct.ts";

const STRONGEST_FIRST: EdgeKind[] = ["runtime", "dynamic", "type"];

/** One file's share of the graph. */
export interface LinkedFile {
  facts: Facts;
  /** Absent for a file that no language reads. */
  linker?: Linker;
  module: Module;
  imports: Import[];
  edges: Edge[];
  problems: Problem[];
  shared?: object;
}

function edgesOf(from: string, imports: Import[]): Edge[] {
  const kinds = new Map<string, EdgeKind>();
  for (const { kind, target } of imports) {
    if (target.type !== "file" || target.path === from) continue;
    const known = kinds.get(target.path);
    if (!known || STRONGEST_FIRST.indexOf(kind) < STRONGEST_FIRST.indexOf(known)) kinds.set(target.path, kind);
  }
  const language = languageOf(from);
  const isInPackage = (to: string): boolean =>
    language?.foldersArePackages === true && parentOf(to) === parentOf(from) && language.owns(to);
  return [...kinds].map(([to, kind]): Edge => ({ from, to, kind, ...isInPackage(to) && { inPackage: true } })).sort((
    a,
    b,
  ) => compareText(a.to, b.to));
}

function isBuildOutput(path: string, packages: WorkspacePackage[]): boolean {
  return path.includes("dist/") &&
    [...path.matchAll(/(^|\/)dist\//g)].some(({ index }) =>
      index === 0 || packages.some(({ folder }) => folder === path.slice(0, index))
    );
}

/** Nobody mends a bundle, and no manifest lists its packages. One problem is enough to say that it has unknown imports. */
function problemsOfBundle(problems: Problem[], imports: Import[]): Problem[] {
  const missing = imports.filter(({ target }) => target.type === "missing");
  const first = problems.find(({ line }) => missing.some((one) => one.line === line));
  return first
    ? [{ ...first, message: `This bundle has ${count(missing.length, "import")} that cannot be resolved` }]
    : [];
}

export function linkFile(
  path: string,
  { facts, syntax, linker }: { facts: Facts; syntax?: Syntax; linker?: Linker },
  packages: WorkspacePackage[],
): LinkedFile {
  const { imports = [], problems: found = [], role, shared } = linker?.link(path, syntax) ?? {};
  const isBundle = found.length > 0 && (isBundleName(path) || isMinified(facts.bytes, facts.lines));
  const problems = distinct(isBundle ? problemsOfBundle(found, imports) : found, ({ message }) => message)
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  if (facts.unreadable) problems.push({ file: path, message: `Cannot read the file: ${facts.unreadable}` });
  if (syntax?.failure) problems.push({ file: path, message: `Cannot parse the file: ${syntax.failure}` });
  const language = languageOf(path)?.id;
  const module: Module = {
    id: path,
    role: role ?? roleOf(path, facts.generated ?? isBuildOutput(path, packages), packages),
    bytes: facts.bytes,
    lines: facts.lines,
    kind: kindOf(path),
    ...language && { language },
    packages: [...new Set(imports.flatMap(({ target }) => target.type === "package" ? [target.name] : []))].sort(),
    ...facts.barrel && { barrel: true },
    ...(facts.serves || showsServer(path, imports)) && { serves: true },
    ...(facts.unreadable ?? syntax?.failure) !== undefined && { partial: true },
  };
  return { facts, linker, module, imports, edges: edgesOf(path, imports), problems, shared };
}
