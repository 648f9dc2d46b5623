import type { Qualified } from "./caveats.ts";

export interface TextMatch {
  line: number;
  snippet: string;
}

/** The lines that match a text or pattern. */
export interface TextMatches extends Qualified {
  query: string;
  /** Source before tests and the like. `count` has every matching line, and `matches` only the first few. */
  files: { file: string; count: number; matches: TextMatch[] }[];
}
