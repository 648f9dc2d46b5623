import { HOLE } from "./reader.ts";

/** Rewrites a path from a framework's own syntax into that of a `FoundRoute`, where it may take several. */
export type PathSyntax = (path: string) => string | string[];

/** A part that may be absent, such as `{.:ext}` or `(/all)?`, or a choice such as `(a|b)`. A parameter's rule is neither. */
const CHOICE = /\{(?=[/:]|[.-][\w:])([\w/:.?-]+)\}|(?<!:\w+)\((?:\?:)?([\w/:.|-]+)\)(\??)/;
const MAX_CHOICES = 4;

function spellingsOf(path: string, left = MAX_CHOICES): string[] {
  const [choice, braced, listed, isOptional] = CHOICE.exec(path) ?? [];
  if (!choice || left === 0) return [choice ? HOLE : path];
  const options = [...(braced ?? listed).split("|"), ...braced || isOptional ? [""] : []];
  return options.flatMap((option) => spellingsOf(path.replace(CHOICE, option), left - 1));
}

/** `:id`, `:id?`, `:id(\d+)`, `:id{[0-9]+}`, `*`, `*rest` and `{/:id}`, as in Express and Hono. */
export const colons: PathSyntax = (path) =>
  spellingsOf(path.replace("/?*", "/*").replace(/\{\/:(\w+)\}/g, "/:$1?").replace(/\{(\/?\*\w*)\}|\{\/\}|\/\?$/g, "$1"))
    .map((one) =>
      one.replace(/\\:|::/g, "\0").replace(
        /:(\w+)(\((?:[^()]|\([^()]*\))*\)|\{(?:[^{}]|\{[^{}]*\})*\})?([?*+]?)|\(\.\*\)|\*(\w*)/g,
        (_, name?: string, rule = "", repeat = "", rest = "") => {
          if (!name) return `{*${rest || "path"}}`;
          return /[*+]/.test(repeat) || /^.\.?[*+]/.test(rule) ? `{*${name}}` : `{${repeat}${name}}`;
        },
      ).replaceAll("\0", ":")
    );

/** `{id}`, `{id:[0-9]+}`, `{rest...}`, `{rest:path}` and `*`, as in FastAPI, chi and Go's own mux. */
export const braces = (path: string): string =>
  path.replace("{$}", "").replace(
    /\{([\p{L}\d_-]*)(\.\.\.|\s*:(?:[^{}]|\{[^{}]*\})*)?\}|\*$/gu,
    (_, name?: string, rule = "") =>
      name === undefined || /^(\.\.\.|:path|:\.[*+])$/.test(rule) ? `{*${name || "path"}}` : `{${name || "value"}}`,
  );

/** `<id>`, `<int:id>` and `<path:rest>`, as in Flask and Django. */
export const angles = (path: string): string =>
  path.replace(
    /<(?:([^<>]+):)?(\w+)>/g,
    (_, kind: string | undefined, name: string) => `{${kind === "path" ? "*" : ""}${name}}`,
  );

const GROUP = /\((?:[^()\\]|\\.|\((?:[^()\\]|\\.)*\))*\)/.source;
const CHARACTERS = /\.[*+]|(?:\[(?:[^\]\\]|\\.)+\]|\\[dwS])(?:[*+]|\{[\d,]+\})?/.source;
const REGEX_PART = new RegExp(String.raw`(${GROUP}|${CHARACTERS})(\??)|\\Z|\\(.)|[$?^]`, "g");

/** A regular expression, in which each group and each class of characters is a parameter. */
export const regex = (path: string): string =>
  path.replace(/\(\?:\/(\((?:[^()\\]|\\.)*\))\)\?/g, "/$1?")
    .replace(REGEX_PART, (_, part: string | undefined, optional: string, escaped = "") => {
      // Flags and lookarounds match no text.
      if (!part || /^\(\?(<?[=!]|[a-z]+\))/.test(part)) return escaped;
      const takesRest = /^(\((\?P?<\w+>|\?:)?)?\.[*+]/.test(part);
      return `{${takesRest ? "*" : optional}${/\?P?<(\w+)>/.exec(part)?.[1] ?? "value"}}`;
    });

/** `[id]`, `[...rest]`, `[[...rest]]` and `[[lang]]`, as in the names of route files. */
export const brackets = (path: string): string =>
  path.replace(
    /\[(\[?)(\.\.\.)?([\w-]*)(?:=\w+)?\]\]?/g,
    (_, optional: string, rest: string | undefined, name: string) =>
      `{${rest ? "*" : optional ? "?" : ""}${name || "path"}}`,
  );

/** Joins pieces of a path with one slash between each two. A slash at the end of the last is kept. */
export function joinPatterns(...pieces: string[]): string {
  return `/${pieces.filter((piece) => piece !== "").join("/")}`.replace(/\/{2,}/g, "/");
}
