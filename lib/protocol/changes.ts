import type * as z from "zod";
import type { Qualified } from "./caveats.ts";
import type { rangeSchema, topicSchema } from "./changes_schema.ts";
import type { Edge, Problem } from "./graph.ts";
import type { Site, SymbolKind } from "./symbols.ts";
import type { Route } from "./system.ts";

/** The words that stand for a base which is no revision of git's. */
export const MERGE_BASE = "merge-base";
export const LAST_LOOK = "last-look";

export interface ChangedFile {
  file: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The path at the base, for a renamed file. */
  was?: string;
  added: number;
  removed: number;
  /** Set for untracked data, which is not read. */
  isData?: true;
}

export interface ChangedExport {
  file: string;
  name: string;
  kind: SymbolKind | "reexport";
  /** At the base, for one that was removed. */
  line: number;
  change: "added" | "removed" | "signature" | "body";
  /** Set for a signature that only gained optional parts. */
  compatible?: true;
  /** Set where only its own package can use it, as with a lower-case name in Go. */
  isPrivate?: true;
  /** Its uses on lines that the change did not touch. */
  untouchedCallers: Site[];
}

/** An edge or module that breaks a rule of the repo's .dependency-cruiser.json. */
export interface Violation {
  rule: string;
  severity: "error" | "warn" | "info";
  from: string;
  /** A module, an outside package or an unresolved specifier. It equals `from` where a module breaks the rule alone. */
  to: string;
  comment?: string;
}

export interface Rules {
  /** The config that was checked, if the repo has one that can be. */
  file?: string;
  violations: Violation[];
  /** Why the repo's config, or a part of it, was not loaded, and how to convert it. One reason to a line. */
  notice?: string;
}

/** Something that worked at the base, or is new, and cannot work now. */
export interface Break {
  file: string;
  line: number;
  message: string;
}

/** Where a finding's evidence is. */
export interface Place {
  file: string;
  line?: number;
  /** Set where the line is one of the base. */
  old?: true;
  /** What is there, such as the line's code. */
  note?: string;
}

/** The kinds of finding under their headings, gravest first. */
const FINDING_GROUPS = [
  { title: "What broke", kinds: ["break"] },
  {
    title: "What the outside sees",
    kinds: ["removedRoute", "api", "addedRoute", "changedRoute", "schema", "service", "package", "environment"],
  },
  { title: "Structure", kinds: ["cycle", "violation", "dependency", "problem"] },
  { title: "Loose ends", kinds: ["callers", "unused", "orphaned", "untested", "note"] },
] as const;

export type FindingKind = typeof FINDING_GROUPS[number]["kinds"][number];

/** One thing that a reviewer should know. */
export interface Finding {
  kind: FindingKind;
  /** One line, with names from the repo between backticks. */
  text: string;
  places: Place[];
}

export interface Base {
  name: string;
  /** Absent in a repo with no commits. */
  commit?: string;
  title?: string;
}

/** A changed file as the page lists it. */
export interface ListedFile extends ChangedFile {
  /** Changes with either side of its diff. */
  version: string;
  /** Set for a lockfile or another file that a tool wrote. */
  generated?: true;
}

/** What git alone tells of a change. */
export interface FileList {
  base: Base;
  /** The commits since the base, newest first, as far as they are on one line of history. */
  commits: { id: string; title: string }[];
  /** In reading order: what is used comes before what uses it. */
  files: ListedFile[];
}

/** How the work tree differs from a base. */
export interface Changes extends Qualified {
  base: Base;
  commits: FileList["commits"];
  files: ChangedFile[];
  /** Changes with anything that the answer rests on. */
  version: string;
  /** Gravest first. The fields below hold their data, and more. */
  findings: Finding[];
  /** What was looked at, a phrase each. */
  checked: string[];
  /** The checks for breaks that could not be made. The caveats say why. */
  failed: string[];
  breaks: Break[];
  addedRoutes: Pick<Route, "method" | "path">[];
  removedRoutes: Pick<Route, "method" | "path">[];
  /** Code that nothing uses now, and that was in use or did not exist. A whole file stands once for each export. */
  unused: { file: string; name: string }[];
  addedEdges: Edge[];
  removedEdges: Edge[];
  /** Edges that were type-only and now exist at run time. */
  newlyRuntimeEdges: Edge[];
  /** Each is a shortest ring through a new import, in import order. Type-only imports make none. */
  newCycles: string[][];
  newPackages: { name: string; importers: string[] }[];
  newViolations: Violation[];
  /** Such as an import that no longer resolves, because its file was deleted. */
  newProblems: Problem[];
  exports: ChangedExport[];
  /** The tests that reach the change and can be run, nearest first. */
  tests: string[];
  /** Shell commands that run the nearest of them, from the repo's root. */
  testCommands: string[];
}

/**
 * How far a comparison goes. Each takes longer and holds the ones before: `structure` needs no compiler, `findings`
 * has every finding, and `callers` adds the untouched callers of exports whose body alone changed.
 */
export const DEPTHS = ["structure", "breaks", "findings", "callers"] as const;
export type Depth = typeof DEPTHS[number];

export interface DiffLine {
  kind: "same" | "added" | "removed";
  text: string;
  oldLine?: number;
  newLine?: number;
}

export interface FileDiff {
  file: string;
  hunks: DiffLine[][];
  /** Why there are no hunks, as for a binary file. */
  notice?: string;
}

export type DiffRange = z.infer<typeof rangeSchema>;
export type Topic = z.infer<typeof topicSchema>;

/** A revision that the user may want to compare with. */
export interface BaseChoice {
  base: string;
  label: string;
}

/** Findings under their headings. A heading with none is left out. */
export function groupFindings(findings: Finding[]): { title: string; findings: Finding[] }[] {
  const byKind = Map.groupBy(findings, ({ kind }) => kind);
  return FINDING_GROUPS.map(({ title, kinds }) => ({
    title,
    findings: kinds.flatMap((kind) => byKind.get(kind) ?? []),
  }))
    .filter(({ findings }) => findings.length > 0);
}
