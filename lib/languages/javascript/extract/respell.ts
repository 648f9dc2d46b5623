import { posix } from "node:path";
import { HOLE } from "./import.ts";
import { withoutComments } from "./value_uses.ts";

/** What a head calls in place of `new URL(…, import.meta.url)`, `import.meta.glob`, a computed import and `require.context`. */
export const URL_CALL = "$url";
export const GLOB_CALL = "$glob";
export const COMPUTED_CALL = "$computed";
export const CONTEXT_CALL = "$context";

const NEW_URL = /\bnew\s+URL(?=\s*\(\s*(["'`])[^"'`\n]+\1\s*,\s*import\.meta\.url\b)/g;
const TEMPLATE_URL = /\bnew\s+URL\(`(\.\.?\/[^`"'\n$]*\$\{[^`"'\n]*)`(?=\s*,\s*import\.meta\.url\b)/g;
const WEBPACK_CONTEXT = /\bimport\.meta\.webpackContext\((["'][^"'\n]*["'])\s*,\s*(\{[^{}]*\})/g;
const QUOTED = /"[^"\n]*"|'[^'\n]*'|`[^`\n$]*`/g;
const GLOB = new RegExp(
  String.raw`\b(?:import\.meta\s*\.glob(?:Eager)?|Astro\.glob)(?:<[^()]*>)?\((\s*)` +
    String.raw`(\[(?:[\s,]|${QUOTED.source}|//.*\n|/\*(?:(?!\*/)[^])*\*/)+\]|${QUOTED.source})` +
    String.raw`(?=(?:\s*,\s*\{[^{}]{0,200}?\bbase\s*:\s*(${QUOTED.source}))?)`,
  "g",
);
/** A load of a path that is made from the file's own folder: by `path.join`, by a sum, or by a template. */
const BESIDE = new RegExp(
  String.raw`(?<![.\w$])(require|import|new\s+Worker)\(\s*(?:` +
    String.raw`(?:\w+\.)?(?:join|resolve)\(\s*__dirname\s*,((?:\s*(?:${QUOTED.source})(?:\s*,)?)+)\s*([\w$.]+)?\s*\)|` +
    String.raw`__dirname\s*\+\s*(["'])(?=/)|\x60\$\{__dirname\}(?=/))`,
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

function lineBreaksOf(text: string): string {
  return text.replace(/[^\n]/g, "");
}

function stringsIn(code: string): string[] {
  return withoutComments(code).match(QUOTED)?.map((quoted) => quoted.slice(1, -1)) ?? [];
}

/** The start of the same load with a relative path. */
function relativeLoad(all: string, callee: string, parts?: string, variable?: string, quote = "`"): string {
  const start = `${callee.startsWith("new") ? URL_CALL : callee}(${lineBreaksOf(all)}`;
  if (parts === undefined) return `${start}${quote}.`;
  const path = posix.join(...stringsIn(parts).map((part) => `./${part}`));
  const own = parts.trim()[0];
  return `${start}${own}${path.startsWith("..") ? "" : "./"}${path}${variable ? `/${own} + ${variable}` : own}`;
}

function globCall(_all: string, space: string, patterns: string, base?: string): string {
  const quote = withoutComments(patterns).match(/["'`]/)?.[0] ?? '"';
  const [folder] = stringsIn(base ?? "");
  const list = stringsIn(patterns).map((glob) =>
    folder ? glob.replace(/(?<=^!?)(?=\.\.?\/)/, () => `${folder}/`) : glob
  );
  return `${GLOB_CALL}(${space}${quote}${list.join("\\x00")}${quote}${lineBreaksOf(patterns)}`;
}

/** Whether a script may have an import that shows as one only once it is respelled. */
export function hidesImports(text: string): boolean {
  return /import\.meta|require\.context|Astro\.glob|__dirname/.test(text);
}

/**
 * Respells what dependency-cruiser misses or misreads as something that it reads. A match inside a comment or a string
 * stays inside it, so the parser still decides what is code.
 */
export function respell(text: string): string {
  return text
    .replace(BESIDE, relativeLoad)
    .replace(
      TEMPLATE_URL,
      (_, path: string) => `${COMPUTED_CALL}(\`${path.replace(/\$\{[^{}]*\}/g, HOLE)}?url\`, \`${path}\``,
    )
    .replace(NEW_URL, URL_CALL)
    .replace(WEBPACK_CONTEXT, (_, folder: string, options: string) => {
      const [isDeep, pattern] = [!/recursive\s*:\s*false/.test(options), /regExp\s*:\s*(\/.*\/\w*)/.exec(options)?.[1]];
      return `require.context(${folder}, ${isDeep}, ${pattern ?? "/./"}${lineBreaksOf(options)}`;
    })
    .replace(GLOB, globCall)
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
