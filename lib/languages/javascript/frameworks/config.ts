import { safePattern } from "../../patterns.ts";

/**
 * A config as plain data. Besides JSON it may hold regular expressions, `UNFOLDED`, and hooks, which are functions
 * that give a bundler's config as the hook leaves it. A setting that depends on a condition is a list of its values.
 */
export interface Config {
  settings?: unknown;
  /** Its calls of packages, such as plugins. A name is the evaluator's, as in `import:vite.mergeConfig()`. */
  calls?: { name: string; args: unknown[] }[];
  failure?: string;
}

/** Stands for a value that only running the config would give. */
export const UNFOLDED = Symbol("unfolded");
/** The key for the fields of an object that are not known. */
export const OTHERS = "…";

export function patternOf(source: string, flags = ""): RegExp | typeof UNFOLDED {
  return safePattern(source, flags.replace("g", "")) ?? UNFOLDED;
}
