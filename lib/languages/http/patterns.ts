/** Rewrites a path from a framework's own syntax into that of a `FoundRoute`. */
export type PathSyntax = (path: string) => string;

/** `:id`, `:id?`, `:id(\d+)`, `:id{[0-9]+}`, `*`, `*rest` and `{/:id}`, as in Express and Hono. */
export const colons: PathSyntax = (path) =>
  path
    .replace(/\{\/:(\w+)\}/g, "/:$1?")
    .replace(/\{(\/?\*\w*)\}/g, "$1")
    .replace(/\\:|::/g, "\0")
    .replace(
      /:(\w+)(\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\})?([?*+]?)|\(\.\*\)|\*(\w*)/g,
      (_, name?: string, rule = "", repeat = "", rest = "") => {
        if (!name) return `{*${rest || "path"}}`;
        return /[*+]/.test(repeat) || /^.\.?[*+].$/.test(rule) ? `{*${name}}` : `{${repeat}${name}}`;
      },
    )
    .replaceAll("\0", ":");

/** `{id}`, `{id:[0-9]+}`, `{rest...}`, `{rest:path}` and `*`, as in FastAPI, chi and Go's own mux. */
export const braces: PathSyntax = (path) =>
  path.replace("{$}", "").replace(
    /\{([\p{L}\d_-]*)(\.\.\.|\s*:(?:[^{}]|\{[^{}]*\})*)?\}|\*$/gu,
    (_, name?: string, rule = "") =>
      name === undefined || /^(\.\.\.|:path|:\.[*+])$/.test(rule) ? `{*${name || "path"}}` : `{${name || "value"}}`,
  );

/** `<id>`, `<int:id>` and `<path:rest>`, as in Flask and Django. */
export const angles: PathSyntax = (path) =>
  path.replace(
    /<(?:([^<>]+):)?(\w+)>/g,
    (_, kind: string | undefined, name: string) => `{${kind === "path" ? "*" : ""}${name}}`,
  );

const GROUP = /\((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*\))*\)/.source;
const CHARACTERS = /\.[*+]|(?:\[(?:[^\]\\]|\\.)+\]|\\[dwS])(?:[*+]|\{[\d,]+\})?/.source;
const REGEX_PART = new RegExp(String.raw`(${GROUP}|${CHARACTERS})(\??)|\\Z|\\(.)|[$?^]`, "g");

/** A regular expression, in which each group and each class of characters is a parameter. */
export const regex: PathSyntax = (path) =>
  path.replace(/\(\?:\/(\((?:[^()\\]|\\.)*\))\)\?/g, "/$1?")
    .replace(REGEX_PART, (_, part: string | undefined, optional: string, escaped = "") => {
      // Flags and lookarounds match no text.
      if (!part || /^\(\?(<?[=!]|[a-z]+\))/.test(part)) return escaped;
      const takesRest = /^(\((\?P?<\w+>|\?:)?)?\.[*+]/.test(part);
      return `{${takesRest ? "*" : optional}${/\?P?<(\w+)>/.exec(part)?.[1] ?? "value"}}`;
    });

/** `[id]`, `[...rest]`, `[[...rest]]` and `[[lang]]`, as in the names of route files. */
export const brackets: PathSyntax = (path) =>
  path.replace(
    /\[(\[?)(\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g,
    (_, optional: string, rest: string | undefined, name: string) =>
      `{${rest ? "*" : optional ? "?" : ""}${name || "path"}}`,
  );

/** Joins pieces of a path with one slash between each two. A slash at the end of the last is kept. */
export function joinPatterns(...pieces: string[]): string {
  return `/${pieces.filter((piece) => piece !== "").join("/")}`.replace(/\/{2,}/g, "/");
}
