import { isInComment } from "../syntax/comments.ts";
import { withoutOtherBlocks } from "./blocks.ts";
import { hidesImports, respell } from "./respell.ts";

/** Wherever an import's specifier starts, this matches just before it. It also matches much that is no import. */
const MENTION = new RegExp(
  String.raw`(?:\b(?:from|import)|<reference\s[^>\n]*?(?:path|types)\s*=)\s*["'/]|` +
    String.raw`(?:\b(?:import|require)|\$(?:url|glob|computed|context))\s*(?:\(\s*["'\x60/]|/)`,
  "g",
);

/** Where the line of the last possible import ends. A comment that is open there is kept whole. */
function endOfImports(text: string, last: RegExpExecArray): number {
  // After a comment, the specifier may be anywhere. And only what follows an `import(…)` tells a type from a value.
  if (last[0].endsWith("/") || /^(import\s*\(|\$)/.test(last[0])) return text.length;
  let end = last.index + last[0].length;
  if (text.lastIndexOf("/*", end) > text.lastIndexOf("*/", end)) end = Math.max(end, text.indexOf("*/", end));
  return text.indexOf("\n", end) + 1 || text.length;
}

/** A script up to its last import, without the blocks that hold none. */
function importsPart(text: string): string {
  // An example in a comment would make the head much longer. JSDoc's `@import` is no example.
  const hasTags = text.includes("@import");
  const mentions = [...text.matchAll(MENTION)].filter(({ index, 0: mention }) =>
    hasTags || !mention.startsWith("from") || !isInComment(text, index)
  );
  const last = mentions.at(-1);
  return last ? withoutOtherBlocks(text.slice(0, endOfImports(text, last)), mentions.map(({ index }) => index)) : "";
}

/** The part of a script that bears on its imports, respelled for dependency-cruiser. */
export function headOf(text: string): string {
  return hidesImports(text) ? importsPart(respell(text)) : respell(importsPart(text));
}

/** Stands before the extension of code that is a whole script, and not yet a head. */
export const WHOLE = ".whole";
