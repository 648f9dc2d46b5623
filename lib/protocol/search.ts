import { count } from "../text/words.ts";
import type { Qualified } from "./caveats.ts";

export interface TextMatch {
  line: number;
  snippet: string;
  /** The first text in the line that matches. */
  matched: string;
}

/** The lines that match a text or pattern. */
export interface TextMatches extends Qualified {
  query: string;
  /** Source before tests and the like. `count` has every matching line, and `matches` only the first few. */
  files: { file: string; count: number; matches: TextMatch[] }[];
}

export function linesIn(files: TextMatches["files"]): number {
  return files.reduce((sum, file) => sum + file.count, 0);
}

export function matchSummary({ files }: TextMatches): string {
  return `${count(linesIn(files), "matching line")} in ${count(files.length, "file")}`;
}
