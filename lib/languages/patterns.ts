import { posix } from "node:path";
import picomatch from "picomatch";

/** A path from the root, with no slash at its end. It starts with `..` if it leaves the repo. */
export function joinPath(folder: string, path: string): string {
  // Nearly every import has this plain form, and the general way is several times slower.
  const [, plain] = /^(?:\.\/)?((?:[\w@$-][\w@$.-]*\/)*[\w@$-][\w@$.-]*)$/.exec(path) ?? [];
  if (plain) return folder === "." ? plain : `${folder}/${plain}`;
  return posix.join(folder, path.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
}

export function isRelative(specifier: string): boolean {
  return /^\.\.?([/\\]|$)/.test(specifier);
}

/** `@scope/name/a/b` as the package `@scope/name` and the subpath `./a/b`. */
export function splitSpecifier(specifier: string): { packageName: string; subpath: string } {
  const packageName = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
  return { packageName, subpath: `.${specifier.slice(packageName.length)}` };
}

/** A library's name as Node.js knows it, without the scheme and version that Deno allows. JSR has Hono in a scope. */
export function plainSpecifier(specifier: string): string {
  return specifier.replace(/^node:|^(?:npm|jsr):\/?(?:@hono\/(?=hono\b))?(@?[^@]+)(?:@[^/]*)?/, "$1");
}

/** Keeps a folder that is called `[id]` or `(shop)` from being read as a glob. `*` and `?` stay wildcards. */
export function escapeGlob(path: string): string {
  return path.replace(/[()[\]{}!+@|]/g, "\\$&");
}

/** Each `*` in one name multiplies the ways to match it. Ten take seconds for one path, and real globs have few. */
function hasTooManyStars(glob: string): boolean {
  const starsIn = (text: string): number => text.split("*").length;
  // The alternatives of a choice only add up, so the worst one stands for them all.
  const worst = glob.replace(
    /[{(]([^{}()]*)[})]/g,
    (_, choice: string) => choice.split(/[,|]/).reduce((a, b) => starsIn(a) < starsIn(b) ? b : a),
  );
  return /(\*+[^*/]+){5}\*/.test(worst);
}

/** Tests paths from the root against globs that are relative to a folder. A glob that starts with `!` takes away. */
export function globMatcher(folder: string, globs: string[]): (path: string) => boolean {
  const compile = (some: string[]): (path: string) => boolean =>
    picomatch(
      some.filter((glob) => !hasTooManyStars(glob)).map((glob) => posix.join(escapeGlob(folder), glob, ".")),
      { dot: true, windows: false },
    );
  const wanted = compile(globs.filter((glob) => !glob.startsWith("!")));
  const unwanted = compile(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path) => wanted(path) && !unwanted(path);
}

/** The longest text that a repo's pattern is matched against, where no other length is given. */
export const LONGEST_MATCHED = 200;
const LONGEST_PATTERN = 1000;
/** A few milliseconds of matching. */
const MOST_STEPS = 3_000_000;

/** At most how many ways of matching a text a pattern may try, as each choice and each repeat multiplies them. */
function stepsOf(source: string, length: number): number {
  // Only the operators are kept. A back reference costs as much as a repeat.
  const operators = source.replace(
    /\\([1-9k])|\\.|\[(?:\\.|[^\]\\])*\]|(?<=[(*+}])\?/gs,
    (_, back) => back ? "a*" : "a",
  );
  if (/[|?*+{].*\)[*+{]/s.test(operators)) return Infinity;
  const amountOf = (operator: RegExp): number => operators.match(operator)?.length ?? 0;
  const isAnchored = /^\^[^|]*$/.test(operators.replace(/\([^()]*\)/g, ""));
  let steps = operators.split(/[()]/).reduce((all, part) => all * part.split("|").length, 2 ** amountOf(/\?/g));
  for (let repeat = amountOf(/[*+{]/g) + Number(!isAnchored); repeat > 0; repeat--) steps *= (length + repeat) / repeat;
  return steps;
}

/**
 * The repo's own regular expression, unless it is invalid or could take long on a text of some length. V8's linear
 * engine is no way out, since it has no lookahead and none of the flags `i` and `u`.
 */
export function safePattern(source: string, flags: string, length = LONGEST_MATCHED): RegExp | undefined {
  if (source.length > LONGEST_PATTERN || stepsOf(source, length) > MOST_STEPS) return undefined;
  try {
    return new RegExp(source, flags.replace("y", ""));
  } catch {
    return undefined;
  }
}
