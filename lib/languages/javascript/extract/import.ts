import type { EdgeKind } from "../../../protocol/graph.ts";
import type { Syntax } from "../../language.ts";

/** How an import is written. All but the last three are dependency-cruiser's names, which its rules refer to. */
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
] as const;

export type Form = typeof FORMS[number];

/**
 * Why the compiler drops an import that is not `import type`, unless its options say otherwise: its names are used only
 * as `types`, or also in a decorated signature, from which it may emit `metadata`.
 */
export type Erasure = "types" | "metadata";

/** One import, as written. */
export interface WrittenImport {
  /** For a `glob`, its patterns joined by NUL. */
  specifier: string;
  form: Form;
  kind: EdgeKind;
  line?: number;
  erasure?: Erasure;
}

export interface ScriptSyntax extends Syntax {
  imports: WrittenImport[];
}
