import { embeddedScript, isComponent } from "../embedded.ts";
import type { Code } from "../../language.ts";
import { HOLE } from "./import.ts";
import { isDeclaration } from "../resolve/file_set.ts";
import { withoutOtherBlocks } from "./blocks.ts";
import { doubtfulImports, withoutComments } from "./value_uses.ts";

/** What a head calls in place of `new URL(…, import.meta.url)`, `import.meta.glob`, a computed import and `require.context`. */
export const URL_CALL = "$url";
export const GLOB_CALL = "$glob";
export const COMPUTED_CALL = "$computed";
export const CONTEXT_CALL = "$context";

/** Wherever an import's specifier starts, this matches just before it. It also matches much that is no import. */
const MENTION =
  /(?:\b(?:from|import|require)|\$url|\$glob|\$computed|\$context|<reference\s[^>\n]*?(?:path|types)\s*=)\s*(?:\(\s*)?["'`/]/g;

const NEW_URL = /\bnew\s+URL(?=\s*\(\s*(["'`])[^"'`\n]+\1\s*,\s*import\.meta\.url\b)/g;
const TEMPLATE_URL = /\bnew\s+URL\(`(\.\.?\/[^`"'\n$]*\$\{[^`"'\n]*)`(?=\s*,\s*import\.meta\.url\b)/g;
const WEBPACK_CONTEXT = /\bimport\.meta\.webpackContext\((["'][^"'\n]*["'])\s*,\s*(\{[^{}]*\})/g;
const QUOTED = /"[^"\n]*"|'[^'\n]*'|`[^`\n$]*`/g;
const GLOB = new RegExp(
  String.raw`\bimport\.meta\s*\.glob(?:<[^()]*>)?\((\s*)` +
    String.raw`(\[(?:[\s,]|${QUOTED.source}|//.*\n|/\*(?:(?!\*/)[^])*\*/)+\]|${QUOTED.source})`,
  "g",
);
const DEFAULT_THEN_NAMED = /\bimport\s+[\w$]+\s*,\s*\{|\b(?:import|export)\s*\{(?=\s*\}\s*from\b)/g;
const TYPED_TAG = /@(?:prop(?:erty)?|param|returns?|template|extends|augments|implements)(?=\s*\{[^\n]{0,500}import)/g;
const TYPE_EQUALS = /\bimport(\s+type\s+[\w$]+\s*=\s*)require\b/g;
const COMMENTS = String.raw`\s*(?:/\*(?:(?!\*/)[^])*\*/\s*)*`;
/** A load of a template or a sum that starts as a path does, up to its opening parenthesis. */
const COMPUTED = new RegExp(
  String.raw`(?<![.\w$])(?:import|require)\s*\((?=${COMMENTS}(?:` +
    String.raw`(\x60[^\x60"'\n$]*/[^\x60"'\n$]*(?:\$\{[^{}\x60]*\}[^\x60"'\n$]*)+\x60)|` +
    String.raw`(["'])([^"'\n]*/[^"'\n]*)\2\s*\+(?:(?:[^"'\n;()]|\([^"'\n()]*\))*\+\s*\2([^"'\n]*)\2\s*\))?))`,
  "g",
);
const CONTEXT = new RegExp(
  String.raw`\brequire\.context\s*\((?=${COMMENTS}(["'\x60])([^"'\x60\n$]*)\1${COMMENTS}` +
    String.raw`(?:,${COMMENTS}(\w+)${COMMENTS}(?:,${COMMENTS}/((?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n[])+)/(\w*))?)?)`,
  "g",
);
const GENERIC_IMPORT = /(\bimport\(["'][^"'\n]*["']\)\.[\w$.]+)</g;
const IMPORT_CALL = /\bimport\s*\(\s*["'`]/g;

/**
 * Respells what dependency-cruiser misses or misreads as something that it reads. A match inside a comment or a string
 * stays inside it, so the parser still decides what is code.
 */
function respell(text: string): string {
  return text
    .replace(
      TEMPLATE_URL,
      (_, path: string) => `${COMPUTED_CALL}(\`${path.replace(/\$\{[^{}]*\}/g, HOLE)}?url\`, \`${path}\``,
    )
    .replace(NEW_URL, URL_CALL)
    .replace(WEBPACK_CONTEXT, (_, folder: string, options: string) => {
      const [isDeep, pattern] = [!/recursive\s*:\s*false/.test(options), /regExp\s*:\s*(\/.*\/\w*)/.exec(options)?.[1]];
      return `require.context(${folder}, ${isDeep}, ${pattern ?? "/./"}${options.replace(/[^\n]/g, "")}`;
    })
    .replace(GLOB, (_, space: string, patterns: string) => {
      const quote = withoutComments(patterns).match(/["'`]/)?.[0] ?? '"';
      const list = withoutComments(patterns).match(QUOTED)?.map((quoted) => quoted.slice(1, -1)).join("\\x00") ?? "";
      return `${GLOB_CALL}(${space}${quote}${list}${quote}${patterns.replace(/[^\n]/g, "")}`;
    })
    .replace(COMPUTED, (_, template: string | undefined, quote: string, start: string, end = "") => {
      const pattern = template?.replace(/\$\{[^{}]*\}/g, HOLE) ?? quote + start + HOLE + end + quote;
      return `${COMPUTED_CALL}(${pattern}, `;
    })
    .replace(CONTEXT, (_, quote: string, folder: string, isDeep = "true", source = "", flags = "") => {
      const pattern = encodeURIComponent(source.toWellFormed()).replace(
        /['*!]/g,
        (mark) => `%${mark.charCodeAt(0).toString(16)}`,
      );
      return `${CONTEXT_CALL}(${quote}${[folder, isDeep, pattern, flags].join("\\x00")}${quote}, `;
    })
    // This is Flow's, which TypeScript cannot parse.
    .replace(/\bimport\s+typeof\b/g, "import type")
    .replace(/\btypeof(?=\s)(?<=\bimport\s*\{[^{}]{0,500})/g, "type")
    // It takes `import a, { type B }` and `import {}` for type-only, since no name in the braces is a value.
    .replace(DEFAULT_THEN_NAMED, "$&_,")
    // It overlooks the `type` in `import type a = require("a")`.
    .replace(TYPE_EQUALS, "$1import")
    // It reads the type of a JSDoc tag only if the tag stands alone, as `@throws` always does.
    .replace(TYPED_TAG, "@throws")
    // In JSDoc it does not look into the arguments of `import("a").A<…>`, but does into those of any other type.
    .replace(GENERIC_IMPORT, "$1|_<")
    // Of `typeof import("a")` and a later `import("a")` it keeps the first. A loader's prefix tells them apart.
    .replace(IMPORT_CALL, (call, offset: number) => `${call}${offset}!`);
}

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
  return /import\.meta|require\.context/.test(text) ? importsPart(respell(text)) : respell(importsPart(text));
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
