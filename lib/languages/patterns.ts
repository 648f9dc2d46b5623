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

/** A library's name as Node.js knows it, without the scheme and version that Deno allows. JSR has Hono in a scope. */
export function plainSpecifier(specifier: string): string {
  return specifier.replace(/^node:|^(?:npm|jsr):\/?(?:@hono\/(?=hono\b))?(@?[^@]+)(?:@[^/]*)?/, "$1");
}

/** Keeps a folder that is called `[id]` or `(shop)` from being read as a glob. `*` and `?` stay wildcards. */
export function escapeGlob(path: string): string {
  return path.replace(/[()[\]{}!+@|]/g, "\\$&");
}

/** Tests paths from the root against globs that are relative to a folder. A glob that starts with `!` takes away. */
export function globMatcher(folder: string, globs: string[]): (path: string) => boolean {
  const compile = (some: string[]): (path: string) => boolean =>
    picomatch(some.map((glob) => posix.join(escapeGlob(folder), glob, ".")), { dot: true, windows: false });
  const wanted = compile(globs.filter((glob) => !glob.startsWith("!")));
  const unwanted = compile(globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path) => wanted(path) && !unwanted(path);
}

const MOST_REPEATS = 4;
const MOST_CHOICES = 12;

/** The repo's own regular expression, unless it is invalid or could take very long to match. */
export function safePattern(source: string, flags: string): RegExp | undefined {
  const operators = source.replace(/\\.|\[(?:\\.|[^\]\\])*\]|(?<=\()\?/g, "a");
  const amountOf = (operator: RegExp): number => operators.match(operator)?.length ?? 0;
  const repeatsAChoice = /[|?*+{].*\)[*+{]/s.test(operators);
  if (repeatsAChoice || amountOf(/[*+{]/g) > MOST_REPEATS || amountOf(/\?|\|[^)]*\)/g) > MOST_CHOICES) return undefined;
  try {
    return new RegExp(source, flags.replace("y", ""));
  } catch {
    return undefined;
  }
}
