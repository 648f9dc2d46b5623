import type { Declared } from "./program.ts";

/** What each type parameter stands for. */
type Bindings = ReadonlyMap<Declared, Type>;

export type Type =
  | { kind: "unknown" }
  /** A constant has its default type, which yields to any other. */
  | { kind: "basic"; name: string; isConstant?: true }
  /** It has one variant for each build that declares it. */
  | { kind: "named"; variants: Declared[]; args: Type[] }
  /** A type of a package that is not in the repo. It has no name if it is only known to come from there. */
  | { kind: "outside"; path: string; name?: string; args: Type[] }
  | { kind: "parameter"; declared: Declared }
  | { kind: "pointer" | "slice" | "array" | "chan"; element: Type }
  | { kind: "map"; key: Type; element: Type }
  | Signature
  /** A union is a constraint such as `A | B`, or a type that differs between builds. */
  | { kind: "tuple" | "union"; types: Type[] }
  | Members;

export interface Signature {
  kind: "func";
  parameters: Type[];
  results: Type[];
  isVariadic: boolean;
  /** Those that a call must still infer. */
  typeParameters?: Declared[];
  /** Those that were written out, whose constraints may tell the others. */
  given?: Bindings;
}

/** The members' types are worked out on demand, since they may mention the type itself. */
export interface Members {
  kind: "struct" | "interface";
  members: Declared[];
  /** What an interface embeds. A struct's embedded fields are among its members. */
  embeds: Type[];
  bindings: Bindings;
}

export const UNKNOWN: Type = { kind: "unknown" };
export const NO_BINDINGS: Bindings = new Map();

export function basic(name: string): Type {
  return { kind: "basic", name };
}

export function pointerTo(element: Type): Type {
  return { kind: "pointer", element };
}

export function dereferenced(type: Type): Type {
  return type.kind === "pointer" ? type.element : type;
}

/** Binds the type parameters of a type, or those of a method's receiver. */
export function bindingsOf({ kind, typeParameters, receiverParameters, file }: Declared, args: Type[]): Bindings {
  const places = kind === "method" ? receiverParameters : typeParameters;
  if (!places) return NO_BINDINGS;
  return new Map(places.map((place, at) => [file.declared[place], args[at] ?? UNKNOWN]));
}

/** The types that a type is made of. */
export function partsOf(type: Type): Type[] {
  switch (type.kind) {
    case "named":
    case "outside":
      return type.args;
    case "map":
      return [type.key, type.element];
    case "func":
      return [...type.parameters, ...type.results];
    case "tuple":
    case "union":
      return type.types;
    default:
      return "element" in type ? [type.element] : [];
  }
}

export function substitute(type: Type, bindings: Bindings): Type {
  if (bindings.size === 0) return type;
  const one = (inner: Type): Type => substitute(inner, bindings);
  switch (type.kind) {
    case "unknown":
    case "basic":
      return type;
    case "parameter":
      return bindings.get(type.declared) ?? type;
    case "named":
    case "outside":
      return type.args.length > 0 ? { ...type, args: type.args.map(one) } : type;
    case "map":
      return { kind: "map", key: one(type.key), element: one(type.element) };
    case "func":
      return { ...type, parameters: type.parameters.map(one), results: type.results.map(one) };
    case "tuple":
    case "union":
      return { ...type, types: type.types.map(one) };
    case "struct":
    case "interface": {
      const inner = [...type.bindings].map(([parameter, bound]): [Declared, Type] => [parameter, one(bound)]);
      return { ...type, embeds: type.embeds.map(one), bindings: new Map([...bindings, ...inner]) };
    }
    default:
      return { ...type, element: one(type.element) };
  }
}

/** Whether a value of this type may hold a value of one of the repo's own types. */
export function mentionsRepo(type: Type): boolean {
  if (type.kind === "named" && !type.variants[0].file.isOutside) return true;
  return ["unknown", "parameter", "struct"].includes(type.kind) || partsOf(type).some(mentionsRepo);
}
