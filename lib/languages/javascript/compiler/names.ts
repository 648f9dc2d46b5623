import type { SourceFile } from "../../workspace.ts";
import { type Embedded, embeddedScript, isComponent } from "../embedded.ts";

export interface Script extends SourceFile {
  /** Set for a Vue, Svelte or Astro file. */
  embedded?: Embedded;
}

export function scriptOf(file: string, source: SourceFile): Script {
  return isComponent(file) ? { ...source, embedded: embeddedScript(file, source.text) } : source;
}

/** The compiler spells every path with `/`. */
export function slashed(path: string): string {
  return path.replaceAll("\\", "/");
}

/** Where the compiler sees a file. It tells languages by extension, and would take a `\` in a name for a folder. */
export function virtualPath(root: string, file: string, { embedded }: Script): string {
  const suffix = embedded ? `.script${embedded.extension}` : "";
  return `${slashed(root).replace(/\/$/, "")}/${file.replaceAll("\\", "%5C")}${suffix}`;
}

/** The text that the compiler reads. */
export function codeOf({ text, embedded }: Script): string {
  return embedded?.text ?? text;
}
