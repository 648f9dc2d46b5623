import type { Edge, Problem } from "./graph.ts";
import type { Site } from "./symbols.ts";

export interface ChangedFile {
  file: string;
  status: "added" | "modified" | "deleted" | "renamed";
  /** The path at the base, for a renamed file. */
  was?: string;
  added: number;
  removed: number;
}

export interface ChangedExport {
  file: string;
  name: string;
  change: "added" | "removed" | "signature" | "body";
  /** Its uses in files that the change did not touch. */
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
  /** Why the repo's config, or a part of it, was not loaded, and how to convert it. */
  notice?: string;
}

/** How the work tree's structure differs from a revision's. */
export interface Changes {
  /** `commit` is absent in a repo with no commits. */
  base: { name: string; commit?: string; title?: string };
  files: ChangedFile[];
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
  /** The tests that reach the change, nearest first. */
  tests: string[];
  caveats: string[];
}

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

/** A revision that the user may want to compare with. */
export interface BaseChoice {
  base: string;
  label: string;
}

/** What the page and the reports call each way in which an export can change. */
export const EXPORT_CHANGES: Record<ChangedExport["change"], string> = {
  added: "added",
  removed: "removed",
  signature: "signature changed",
  body: "body changed",
};
