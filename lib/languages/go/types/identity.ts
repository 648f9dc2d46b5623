import type { Declared } from "./program.ts";
import { partsOf, type Type, UNKNOWN } from "./types.ts";

function isSameDeclaration(a: Declared, b: Declared): boolean {
  return a === b || (a.container === "" && b.container === "" && a.name === b.name && a.file.scope === b.file.scope);
}

function isOpen(type: Type): boolean {
  return ["unknown", "parameter", "union"].includes(type.kind) || (type.kind === "outside" && !type.name);
}

/** False only if the types surely differ. An outside name may be an alias, but only of what is not the repo's. */
export function mayBeIdentical(a: Type, b: Type): boolean {
  if (a === b || isOpen(a) || isOpen(b)) return true;
  if (a.kind === "outside" && b.kind === "outside") return a.name === b.name;
  if (a.kind === "outside" || b.kind === "outside") {
    const [outside, other] = a.kind === "outside" ? [a, b] : [b, a];
    return other.kind === "named" && other.variants[0].file.isOutside && "name" in outside &&
      outside.name === other.variants[0].name;
  }
  if (a.kind !== b.kind) return false;
  if (a.kind === "basic" && b.kind === "basic") return a.name === b.name;
  if (a.kind === "named" && b.kind === "named" && !isSameDeclaration(a.variants[0], b.variants[0])) return false;
  if (a.kind === "func" && b.kind === "func") {
    if (a.isVariadic !== b.isVariadic || a.parameters.length !== b.parameters.length) return false;
  }
  if ("members" in a && "members" in b) {
    // What one interface embeds, the other may spell out.
    if (a.embeds.length + b.embeds.length > 0) return true;
    const [left, right] = [a, b].map(({ members }) => members.map(({ name }) => name).sort().join());
    return left === right;
  }
  const [left, right] = [partsOf(a), partsOf(b)];
  return left.length === right.length && left.every((part, at) => mayBeIdentical(part, right[at]));
}

/** The type of something that is declared once for each build. */
export function acrossBuilds(types: Type[]): Type {
  const [first] = types;
  if (types.every((type) => mayBeIdentical(first, type))) return first;
  if (first.kind !== "func" || !types.every((type) => type.kind === "func")) return { kind: "union", types };
  const results = first.results.map((_, at) => acrossBuilds(types.map((type) => type.results[at] ?? UNKNOWN)));
  return { ...first, results };
}
