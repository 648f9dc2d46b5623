import type { Site } from "../protocol/symbols.ts";
import { byPlace } from "../protocol/system.ts";

/** How much of an outside or unresolved callee's text is kept as its name. */
export const LONGEST_NAME = 60;

/** The order of an answer's sites: calls first, then references, each by place. */
export function compareSites(a: Site, b: Site): number {
  return Number(a.kind === "reference") - Number(b.kind === "reference") || byPlace(a, b);
}
