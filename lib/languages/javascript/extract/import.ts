import type { EdgeKind } from "../../../protocol/graph.ts";
import type { Program } from "../../evaluator/tree.ts";
import type { JsonObject } from "../../json.ts";
import type { Syntax } from "../../language.ts";

/** How an import is written. Those before `url` are dependency-cruiser's names, which its rules refer to. */
export const FORMS = [
  "jsdoc",
  "import",
  "export",
  "require",
  "import-equals",
  "dynamic-import",
  "type-import",
  "triple-slash-file-reference",
  "triple-slash-type-reference",
  "url",
  "glob",
  "computed",
  "context",
  "style",
  // What a page or a style sheet loads by its address, and what an Angular component takes as its template or styles.
  "address",
  "module-script",
  "resource",
] as const;

/** Stands for a variable in the specifier of a `computed` import. */
export const HOLE = "…";

export type Form = typeof FORMS[number];

/**
 * Why the compiler drops an import that is not `import type`, unless its options say otherwise: its names are used only
 * as `types`, or also in a decorated signature, from which it may emit `metadata`.
 */
export type Erasure = "types" | "metadata";

/** One import, as written. */
export interface WrittenImport {
  /** For a `glob` or a `context`, its arguments joined by NUL. */
  specifier: string;
  form: Form;
  kind: EdgeKind;
  line?: number;
  erasure?: Erasure;
}

/** A name that a file uses and does not declare, which a framework may import for it. */
export interface FreeName {
  name: string;
  line: number;
  /** Absent for a value. Components have names of their own, apart from those of values and types. */
  use?: "type" | "tag";
}

export interface ScriptSyntax extends Syntax {
  freeNames?: FreeName[];
  /** Its exports where they may be auto-imported, its whole code where a config may need it, and a page's import map. */
  declares?: { exports?: string[]; stars?: string[]; program?: Program; importMap?: JsonObject };
  imports: WrittenImport[];
}
