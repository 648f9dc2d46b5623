import type { Code } from "../../language.ts";
import { embeddedScript, isComponent } from "../embedded.ts";
import { isDeclaration } from "../file_kinds.ts";
import { headOf, WHOLE } from "./head.ts";
import { doubtfulImports } from "./value_uses.ts";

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
