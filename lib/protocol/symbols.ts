import type { Qualified } from "./caveats.ts";
import type { EntryPoint, FlowStep, FurtherCall } from "./flow.ts";

export type SymbolKind =
  | "function"
  | "class"
  | "method"
  | "property"
  | "variable"
  | "interface"
  | "type"
  | "enum"
  | "namespace"
  /** Only where a query is about a route, which then stands in a symbol's place. */
  | "route";

/** A declaration. `file#name` names it in every query. */
export interface CodeSymbol {
  file: string;
  /** With its containers, such as `Scene.mutateElement`. The second of that name in a file ends in `~2`. */
  name: string;
  kind: SymbolKind;
  line: number;
  endLine: number;
  exported: boolean;
  /** Set for a symbol that is declared inside a function. */
  local?: true;
}

/** An export, with hashes that ignore comments and layout: compare them between two versions of a file. */
export interface ExportFingerprint {
  name: string;
  kind: SymbolKind | "reexport";
  line: number;
  /** The names that importers use, where that is not just `name`. */
  exportedAs?: string[];
  /** Set where only its own package can use it. */
  isPrivate?: boolean;
  signature: string;
  body: string;
  /** The signature without its optional parameters and fields, and each of those. */
  parts?: { required: string; optional: string[] };
}

/** A module's symbols in source order, and the names that it passes on from other modules. */
export interface Outline extends Qualified {
  symbols: CodeSymbol[];
  reexports: { name: string; from: string; line: number }[];
}

export type SiteKind = "call" | "new" | "jsx" | "reference";

/** One place where a symbol is used. */
export interface Site {
  file: string;
  line: number;
  kind: SiteKind;
  snippet: string;
  /** The name of the symbol in `file` that holds the site; absent at the top level. */
  enclosing?: string;
  /** What the site names instead of the symbol: an interface's method, a wrapper, or a variable that holds it. */
  via?: string;
  /** Set in a module whose role is `test`. */
  inTest?: true;
}

export interface Callers extends Qualified {
  symbol: CodeSymbol;
  /** Calls first, then references. */
  sites: Site[];
  /** Calls of that name whose target the compiler cannot tell. */
  unresolved: Site[];
  /** Present when a depth was asked for. */
  further?: FurtherCall[];
}

export interface Callees extends Qualified {
  symbol: CodeSymbol;
  /** Calls of the repo's own symbols. */
  sites: (Site & { target: CodeSymbol })[];
  /** What may run though no call names it: implementations of a method that is called, and functions passed as values. */
  indirect: (Site & { target: CodeSymbol })[];
  /** Calls into packages and the platform. */
  outside: (Site & { name: string })[];
  unresolved: (Site & { name: string })[];
  further?: FurtherCall[];
}

export interface Impact extends Qualified {
  target: string;
  /** Modules that really use the target, seen through barrels. Tests are in `tests` only. */
  direct: { file: string; names: string[] }[];
  /** Nearest first. `via` is the module one step closer to the target. */
  indirect: { file: string; distance: number; via: string }[];
  tests: { file: string; distance: number; path: FlowStep[] }[];
  /** The routes, pages and commands that reach it, nearest first. */
  entryPoints: EntryPoint[];
  /** Modules that only pass the target's exports on. */
  barrels: string[];
}

export interface ImportLine {
  file: string;
  line: number;
  to: string;
  names: string[];
  typeOnly: boolean;
  snippet: string;
}

export interface Why extends Qualified {
  from: string;
  to: string;
  imports: ImportLine[];
  /** Where there is no direct import: the shortest chains, one import a step. */
  chains: ImportLine[][];
}

export interface Unused extends Qualified {
  files: { file: string; lines: number }[];
  /** Of the files that are in use. With `usedInFile`, the code may be needed though the export is not. */
  exports: { file: string; name: string; line: number; usedInFile?: true }[];
  /** Files that no entry point is known to reach, with why each may be in use all the same. */
  leftOut: { file: string; reason: string }[];
}

/** `run` for `Task.run~2`. */
export function lastName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1).replace(/~\d+$/, "");
}
