import { compareText } from "../protocol/graph_patch.ts";
import type { Edge, EdgeKind, Module, Problem } from "../protocol/graph.ts";
import { isDeclaration, kindOf, roleOf } from "./classify.ts";
import type { Extracted, Import } from "../languages/javascript/extract/import.ts";
import type { Facts } from "./facts.ts";
import type { Resolver } from "../languages/javascript/resolve/resolver.ts";
import { complaint, type Target } from "../languages/javascript/resolve/target.ts";

const STRONGEST_FIRST: EdgeKind[] = ["runtime", "dynamic", "type"];

/** An import and where it leads. */
export interface Link {
  written: Import;
  target: Target;
}

/** One file's share of the graph. */
export interface LinkedFile {
  facts: Facts;
  module: Module;
  links: Link[];
  edges: Edge[];
  problems: Problem[];
}

function edgesOf(from: string, links: Link[]): Edge[] {
  const kinds = new Map<string, EdgeKind>();
  for (const { written, target } of links) {
    if (target.type !== "file" || target.path === from) continue;
    // Nothing of a declaration file exists when the program runs.
    const kind = isDeclaration(from) || isDeclaration(target.path) ? "type" : written.kind;
    const known = kinds.get(target.path);
    if (!known || STRONGEST_FIRST.indexOf(kind) < STRONGEST_FIRST.indexOf(known)) kinds.set(target.path, kind);
  }
  return [...kinds].map(([to, kind]) => ({ from, to, kind })).sort((a, b) => compareText(a.to, b.to));
}

function problemsOf(file: string, links: Link[]): Problem[] {
  const problems = new Map<string, Problem>();
  for (const { written: { specifier, line }, target } of links) {
    const message = complaint(specifier, target);
    if (message && !problems.has(message)) problems.set(message, { file, message, ...line && { line } });
  }
  return [...problems.values()].sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
}

function isBuildOutput(path: string, { packages }: Resolver): boolean {
  return path.includes("dist/") &&
    [...path.matchAll(/(^|\/)dist\//g)].some(({ index }) =>
      index === 0 || packages.in(path.slice(0, index)).length > 0
    );
}

export function linkFile(path: string, facts: Facts, extracted: Extracted, resolver: Resolver): LinkedFile {
  const imports = Array.isArray(extracted) ? extracted : [];
  const resolve = imports.length > 0 ? resolver.from(path) : () => [];
  const links = imports.flatMap((written) => resolve(written).map((target) => ({ written, target })));
  const problems = problemsOf(path, links);
  if (facts.unreadable) problems.push({ file: path, message: `Cannot read the file: ${facts.unreadable}` });
  if (!Array.isArray(extracted)) problems.push({ file: path, message: `Cannot parse the file: ${extracted.failure}` });
  const module: Module = {
    id: path,
    role: roleOf(path, facts.generated ?? isBuildOutput(path, resolver)),
    bytes: facts.bytes,
    lines: facts.lines,
    kind: kindOf(path),
    packages: [...new Set(links.flatMap(({ target }) => target.type === "package" ? [target.name] : []))].sort(),
    ...facts.barrel && { barrel: true },
  };
  return { facts, module, links, edges: edgesOf(path, links), problems };
}
