import type { Checker } from "./checker.ts";
import { basic, dereferenced, mentionsRepo, type Type, UNKNOWN } from "./types.ts";

/** What a type that cannot be seen into holds. An outside one holds the repo's types only if it was given some. */
export function insideOf(type: Type): Type {
  if (type.kind === "basic" && type.name === "error") return { kind: "outside", path: "builtin", args: [] };
  return type.kind === "outside" && !mentionsRepo(type) ? { kind: "outside", path: type.path, args: [] } : UNKNOWN;
}

/** What indexing, receiving from or dereferencing an underlying type gives. */
export function elementOf(type: Type): Type {
  if ("element" in type) return type.element;
  return type.kind === "basic" ? basic("uint8") : insideOf(type);
}

/** The first or second variable of a `range` over a type. */
export function rangeOf(checker: Checker, type: Type, place: number): Type {
  const core = checker.core(dereferenced(type));
  switch (core.kind) {
    case "slice":
    case "array":
      return place === 0 ? basic("int") : core.element;
    case "map":
      return place === 0 ? core.key : core.element;
    case "chan":
      return core.element;
    case "basic":
      return core.name === "string" ? basic(place === 0 ? "int" : "int32") : type;
    case "func": {
      const yields = checker.core(core.parameters[0] ?? UNKNOWN);
      return yields.kind === "func" ? yields.parameters[place] ?? UNKNOWN : UNKNOWN;
    }
    default:
      return insideOf(core);
  }
}
