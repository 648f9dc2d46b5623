import { embeddedScript, isComponent } from "../embedded.ts";
import type { Code } from "../../language.ts";
import { isDeclaration } from "../resolve/file_set.ts";
import { withoutOtherBlocks } from "./blocks.ts";
import { hidesImports, respell } from "./respell.ts";
import { doubtfulImports } from "./value_uses.ts";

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

/** The words of a component's markup, where `<my-button>` also names `MyButton`, and `$count` names `count`. */
function markupWords(source: string, script: string): string[] {
  const words = source.matchAll(/[a-z_$][\w$]*(?:-\w+)*/gi)
    .filter(({ index, 0: word }) => script[index] === " " || word.startsWith("$"))
    .flatMap(([word]) => [word, word.replace(/^\$/, ""), ...word.split("-")]);
  const joined = [...new Set(words)].map((word) => word.replace(/-(\w)/g, (_, letter) => letter.toUpperCase()));
  return [...new Set(joined.flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1)]))];
}

/** `uses` is code that reads each name which the file may read outside its script. */
function scriptOf(path: string, source: string): Code & { isTypeScript: boolean; uses(): string } {
  if (!isComponent(path)) {
    const extension = /\.[mc]?ts$/.test(path) ? ".ts" : path.endsWith(".tsx") ? ".tsx" : ".js";
    return { text: source, extension, isTypeScript: extension !== ".js" && !isDeclaration(path), uses: () => "" };
  }
  const { text, extension, sources } = embeddedScript(path, source);
  return {
    text: sources.map((src) => `import ${JSON.stringify(src)};`).join("") + text,
    extension,
    isTypeScript: path.endsWith(".astro") || /<script\b[^>]*\blang\s*=\s*["']?(ts|typescript)/.test(source),
    // A keyword is a valid key, though not a valid expression.
    uses: () => `\n;({ ${markupWords(source, text).filter((word) => /^[a-z_$]/i.test(word)).join()} });`,
  };
}

/** A script up to its last import, without the blocks that hold none. */
function importsPart(text: string): string {
  const mentions = [...text.matchAll(MENTION)];
  const last = mentions.at(-1);
  return last ? withoutOtherBlocks(text.slice(0, endOfImports(text, last)), mentions.map(({ index }) => index)) : "";
}

/** The part of a script that bears on its imports, respelled for dependency-cruiser. */
export function headOf(text: string): string {
  return hidesImports(text) ? importsPart(respell(text)) : respell(importsPart(text));
}

/** Stands before the extension of code that is a whole script, and not yet a head. */
export const WHOLE = ".whole";

/**
 * What must be parsed of a file, or nothing if it has no import. Parsing is most of a scan's work, so that is only the
 * head, unless it takes the rest to tell whether the compiler erases an import.
 */
export function codeToParse(path: string, source: string): Code | undefined {
  const { text, extension, isTypeScript, uses } = scriptOf(path, source);
  if (isTypeScript && !doubtfulImports(text).next().done) return { text: text + uses(), extension: WHOLE + extension };
  const head = headOf(text);
  if (!head) return undefined;
  // A slice keeps the whole string in memory, which matters where that is much longer.
  return { text: text.length - head.length > 4000 ? structuredClone(head) : head, extension };
}
