import { constant, type Expression, member, named, type Program } from "../../evaluator/tree.ts";
import { type JsonObject, objectOf } from "../../json.ts";
import { safePattern } from "../../patterns.ts";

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

function expressionOf(json: unknown): Expression {
  if (typeof json === "string" || typeof json === "number" || typeof json === "boolean") return constant(json);
  if (Array.isArray(json)) return { kind: "list", items: json.map(expressionOf) };
  const entries = Object.entries(objectOf(json)).map(([key, value]) => ({
    key: constant(key),
    value: expressionOf(value),
  }));
  return json ? { kind: "object", entries } : constant(null);
}

/** A JSON file that a config imports, as a module. */
export function programOfJson(json: unknown): Program {
  return {
    body: [{ kind: "assign", target: member(named("module"), "exports"), value: expressionOf(json) }],
    exports: [],
    stars: [],
  };
}

export function patternOf(source: string, flags = ""): RegExp | typeof UNFOLDED {
  return safePattern(source, flags.replace("g", "")) ?? UNFOLDED;
}
