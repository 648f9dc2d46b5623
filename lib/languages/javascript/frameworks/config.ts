import safeRegex from "safe-regex";
import type { JsonObject } from "../../json.ts";

/**
 * A config as plain data. Besides JSON it may hold regular expressions, `UNFOLDED`, and hooks, which are functions
 * that give a bundler's config as the hook leaves it. A setting that depends on a condition is a list of its values.
 */
export interface Config {
  settings: unknown;
  /** The options of each call of a package, or of one of its functions such as `name.fn`. */
  optionsOf(name: string): JsonObject[];
  failure?: string;
}

/** Stands for a value that only running the config would give. */
export const UNFOLDED = Symbol("unfolded");
/** The key for the fields of an object that are not known. */
export const OTHERS = "…";

const MOST_REPEATS = 4;

/** The repo's own pattern, unless it is invalid or could take very long to match. */
export function patternOf(source: string, flags = ""): RegExp | typeof UNFOLDED {
  try {
    const repeats = source.replace(/\\./g, "").match(/[*+{]/g)?.length ?? 0;
    // A repeated choice, such as `(a|a)*`, is slow though no repeat is inside it.
    const isSafe = repeats <= MOST_REPEATS && !/\|.*\)[*+{]/.test(source) && safeRegex(source);
    return isSafe ? new RegExp(source, flags.replace(/[gy]/g, "")) : UNFOLDED;
  } catch {
    return UNFOLDED;
  }
}
