import type { Declared, Imported } from "./program.ts";
import { type Type, UNKNOWN } from "./types.ts";

/** What a term stands for. */
export interface Meaning {
  mode: "value" | "type" | "package" | "builtin";
  type: Type;
  /** What its name declares: one declaration, or one for each build. Empty for a term that is no name. */
  declared: Declared[];
  /** The import that it is, or that it is named through. */
  imported?: Imported;
  /** For a member, the type that it was looked up in. For an interface's method, that is the whole interface. */
  receiver?: Type;
  /** Set for a name that the repo should declare, and surely does not. */
  isMissing?: true;
}

export const NOTHING: Declared[] = [];

export function valueOf(type: Type): Meaning {
  return { mode: "value", type, declared: NOTHING };
}

export function typeOf(type: Type): Meaning {
  return { mode: "type", type, declared: NOTHING };
}

export const NOT_KNOWN: Meaning = valueOf(UNKNOWN);
