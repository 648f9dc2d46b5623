import type { Locate } from "./types/program.ts";
import type { GoFile } from "./syntax/file.ts";

/** What the linker hands to the symbol reader of each file, so that none is parsed twice. */
export interface LinkedGoFile {
  syntax: GoFile;
  /** Where each of its import paths leads. */
  places: Map<string, ReturnType<Locate>>;
}

export function isLinkedGoFile(shared: object | undefined): shared is LinkedGoFile {
  return shared !== undefined && "places" in shared;
}
