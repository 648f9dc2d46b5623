import type { SourceFile } from "../../workspace.ts";
import type { Embedded } from "../embedded.ts";
import type { Markup } from "../markup/mod.ts";

export interface Script extends SourceFile, Markup {
  /** The text that the compiler reads. */
  code: Pick<SourceFile, "text">;
  /** Set for a component or a page. */
  embedded?: Embedded;
}

/** The compiler spells every path with `/`. */
export function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

/** Where the compiler sees a file. It tells languages by extension, and would take a `\` in a name for a folder. */
export function virtualPath(root: string, file: string, { embedded }: Pick<Script, "embedded">): string {
  const suffix = embedded ? `.script${embedded.extension}` : "";
  return `${slashed(root).replace(/\/$/, "")}/${file.replaceAll("\\", "%5C")}${suffix}`;
}
