import { embeddedScript, isComponent } from "../embedded.ts";
import type { Code } from "../../language.ts";

/** What a head calls in place of `new URL(…, import.meta.url)`, `import.meta.glob(…)` and an import of a template. */
export const URL_CALL = "$url";
export const GLOB_CALL = "$glob";
export const COMPUTED_CALL = "$computed";

/** Wherever an import's specifier starts, this matches just before it. It also matches much that is no import. */
const MENTION = /(?:\b(?:from|import|require)|\$url|\$glob|\$computed|<reference\s+path\s*=)\s*(?:\(\s*)?["'`/]/g;

const NEW_URL = /\bnew\s+URL(?=\s*\(\s*(["'`])[^"'`\n]+\1\s*,\s*import\.meta\.url\b)/g;
const GLOB = /\bimport\.meta\.glob(?:<[^()\n]*>)?\((\s*)(\[(?:\s*["'][^"'\n]*["']\s*,?)+\s*\]|["'][^"'\n]*["'])/g;
const DEFAULT_THEN_NAMED = /\bimport\s+[\w$]+\s*,\s*\{|\b(?:import|export)\s*\{(?=\s*\}\s*from\b)/g;
const TYPED_TAG = /@(?:prop(?:erty)?|param|returns?|template|extends|augments|implements)(?=\s*\{[^\n]{0,500}import)/g;
const TYPE_EQUALS = /\bimport(\s+type\s+[\w$]+\s*=\s*)require\b/g;
const TEMPLATE_CALL = /(?<![.\w$])(?:import|require)\s*\((\s*`)(\.\.?\/[^`"\n$]*)\$\{/g;
const GENERIC_IMPORT = /(\bimport\(["'][^"'\n]*["']\)\.[\w$.]+)</g;
const IMPORT_CALL = /\bimport\s*\(\s*["'`]/g;

/**
 * Respells what dependency-cruiser misses or misreads as something that it reads. A match inside a comment or a string
 * stays inside it, so the parser still decides what is code.
 */
function respell(text: string): string {
  return text
    .replace(NEW_URL, URL_CALL)
    .replace(GLOB, (_, space: string, patterns: string) => {
      const quote = patterns.includes('"') ? '"' : "'";
      const list = [...patterns.matchAll(/["']([^"'\n]*)["']/g)].map(([, pattern]) => pattern).join("\\0");
      return `${GLOB_CALL}(${space}${quote}${list}${quote}${patterns.replace(/[^\n]/g, "")}`;
    })
    .replace(TEMPLATE_CALL, (_, opening: string, start: string) => `${COMPUTED_CALL}(${opening}${start}…\`, \`\${`)
    // This is Flow's, which TypeScript cannot parse.
    .replace(/\bimport\s+typeof\b/g, "import type")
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

/** Where the line of the last possible import ends, or 0. A comment that is open there is kept whole. */
function endOfImports(text: string): number {
  let last: RegExpExecArray | undefined;
  for (const mention of text.matchAll(MENTION)) last = mention;
  if (!last) return 0;
  // A comment stands before the specifier, which may then be anywhere.
  if (last[0].endsWith("/")) return text.length;
  let end = last.index + last[0].length;
  if (text.lastIndexOf("/*", end) > text.lastIndexOf("*/", end)) end = Math.max(end, text.indexOf("*/", end));
  return text.indexOf("\n", end) + 1 || text.length;
}

function scriptOf(path: string, source: string): Code {
  if (!isComponent(path)) {
    return { text: source, extension: /\.[mc]?ts$/.test(path) ? ".ts" : path.endsWith(".tsx") ? ".tsx" : ".js" };
  }
  const { text, extension, sources } = embeddedScript(path, source);
  return { text: sources.map((src) => `import ${JSON.stringify(src)};`).join("") + text, extension };
}

/**
 * A script up to its last import, or nothing if it has none. Parsing is most of a scan's work, and what follows the
 * last import, which is most of most files, cannot change how the text before it is read.
 */
export function headOf(path: string, source: string): Code | undefined {
  const { text, extension } = scriptOf(path, source);
  const special = text.includes("import.meta.");
  const whole = special ? respell(text) : text;
  const head = whole.slice(0, endOfImports(whole));
  if (!head) return undefined;
  // A slice keeps the whole string in memory, which matters where that is much longer.
  const kept = whole.length - head.length > 4000 ? structuredClone(head) : head;
  return { text: special ? kept : respell(kept), extension };
}
