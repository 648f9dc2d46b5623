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

/** Keys with at most one `*`, as in a tsconfig's `paths` and a package's `exports`. A key that ends in `/` is a prefix. */
export class PatternMap<Value> {
  readonly #exact = new Map<string, Value>();
  readonly #patterns: { key: string; prefix: string; suffix: string; value: Value }[] = [];

  constructor(entries: Iterable<[string, Value]>) {
    for (const [key, value] of entries) {
      const [prefix, suffix = ""] = key.split("*");
      if (prefix === key && !key.endsWith("/")) this.#exact.set(key, value);
      else this.#patterns.push({ key, prefix, suffix, value });
    }
    this.#patterns.sort((a, b) => b.prefix.length - a.prefix.length || b.suffix.length - a.suffix.length);
  }

  /** The most specific entry for a text. `fill` puts the matched part into one of the entry's targets. */
  match(text: string): { key: string; value: Value; fill(target: string): string } | undefined {
    const exact = this.#exact.get(text);
    if (exact !== undefined) return { key: text, value: exact, fill: (target) => target };
    const pattern = this.#patterns.find(({ prefix, suffix }) =>
      text.length >= prefix.length + suffix.length && text.startsWith(prefix) && text.endsWith(suffix)
    );
    if (!pattern) return undefined;
    const { key, prefix, suffix, value } = pattern;
    const part = text.slice(prefix.length, text.length - suffix.length);
    return { key, value, fill: (target) => key === prefix ? target + part : target.split("*").join(part) };
  }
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
  const repeatsAChoice = /[|?*+{].*\)[*+{]/.test(operators);
  if (repeatsAChoice || amountOf(/[*+{]/g) > MOST_REPEATS || amountOf(/\?|\|[^)]*\)/g) > MOST_CHOICES) return undefined;
  try {
    return new RegExp(source, flags.replace("y", ""));
  } catch {
    return undefined;
  }
}
