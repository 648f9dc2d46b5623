import type { Syntax } from "../../language.ts";

/** A place in a file's `terms`. */
export type TermId = number;

/**
 * An expression or a type, reduced to what decides its type. Go's syntax cannot tell the two apart (`a[b](c)` is a call
 * or a conversion), so they share one form. A local variable is replaced by what it was declared with, and equal terms
 * are stored once, so a whole file's types can be worked out without its syntax tree.
 */
export type Term =
  | [kind: "unknown"]
  /** A name that no function around it declares. */
  | [kind: "name", name: string]
  /** A local type or a type parameter, by its place in `declarations`. */
  | [kind: "declared", declaration: number]
  | [kind: "constant", type: string]
  | [kind: "select", operand: TermId, name: string]
  /** `name` in `T{name: …}`: a field if `T` is a struct, and otherwise `asValue`. */
  | [kind: "key", type: TermId, name: string, asValue: TermId]
  | [kind: "call", callee: TermId, args: TermId[], spreads: boolean]
  | [kind: "index", operand: TermId, indices: TermId[]]
  | [kind: UnaryKind, operand: TermId]
  | [kind: "binary", left: TermId, right: TermId]
  /** One of the `count` variables that a single value is assigned to. */
  | [kind: "result", operand: TermId, place: number, count: number]
  /** The first or second variable of a `range` clause. */
  | [kind: "range", operand: TermId, place: number]
  /** The constraint of one of a generic type's parameters. */
  | [kind: "constraint", type: TermId, place: number]
  | [kind: "map", key: TermId, element: TermId]
  | [kind: "func", parameters: TermId[], results: TermId[], isVariadic: boolean]
  | [kind: "struct", fields: number[]]
  | [kind: "interface", methods: number[], embeds: TermId[]]
  | [kind: "union", types: TermId[]];

export type UnaryKind =
  /** A local variable that starts as the operand. */
  | "local"
  /** Any value of the operand, which is a type. */
  | "value"
  /** A function literal of that type. */
  | "literal"
  /** `*x`, `&x`, `<-x` and `x[a:b]`. */
  | "star"
  | "address"
  | "receive"
  | "sliced"
  /** Types that have the operand as their element. */
  | "slice"
  | "array"
  | "chan"
  /** The type that is left out before the inner braces of `T{{…}: {…}}`. */
  | "keyType"
  | "elementType";

/** Every file's first term. */
export const UNKNOWN_TERM: TermId = 0;

export interface Declaration {
  name: string;
  /** A `requirement` is a method of an interface, and a `parameter` is a type parameter. */
  kind: "function" | "method" | "requirement" | "type" | "alias" | "variable" | "field" | "parameter";
  /** A variable's value, a parameter's constraint, or else the type that is written after the name. */
  term: TermId;
  /** The names around it, such as a method's receiver type. Empty in a package's scope, absent in a type with no name. */
  container?: string;
  /** Places in `declarations`. */
  typeParameters?: number[];
  /** A method's own names for the type parameters of its receiver. */
  receiverParameters?: number[];
  embedded?: true;
  local?: true;
  /** Where its name, its text and the part that users cannot see start, and where it ends. */
  position: number;
  start: number;
  body?: number;
  end: number;
  line: number;
  endLine: number;
  /** The place in its group of a constant that `iota` may count. */
  rank?: number;
}

/** Where a name is used, or a literal leaves out its type. `around` is the call or literal that it is the head of, if any. */
export type Use = [term: TermId, position: number, line: number, around: TermId];

export interface ImportSpec {
  path: string;
  /** The name given to it, which may be `.` or `_`. */
  alias?: string;
  line: number;
}

/**
 * All that is kept of a Go file. Its large parts are JSON text, which takes a tenth of the memory, crosses to a worker
 * in one copy, and can be searched for a name. A `Source` reads them when they are needed.
 */
export interface GoFile extends Syntax {
  /** A line with the name and signature of each function and method, and a hash of all else outside their bodies. */
  declares: { signatures: string; rest: string };
  package: string;
  imports: ImportSpec[];
  /** Lists of `Declaration` and `Term`, and the numbers of each `Use` in a row. */
  json: Record<"declarations" | "terms" | "uses", string>;
  /** What follows `//go:build`. */
  constraint?: string;
  /** The patterns after `//go:embed`. */
  embeds?: { pattern: string; line: number }[];
  generated?: true;
  errorLine?: number;
}

export function isExported(name: string): boolean {
  return /^\p{Lu}/u.test(name);
}

/** `Type.method`, or a plain name. */
export function fullName({ container, name }: Declaration): string {
  return container ? `${container}.${name}` : name;
}

export function isTestFile(path: string): boolean {
  return path.endsWith("_test.go");
}

/** The name that a use spells, unless it calls something that has none. */
export function nameIn(term: Term): string | undefined {
  if (term[0] === "name") return term[1];
  return term[0] === "select" || term[0] === "key" ? term[2] : undefined;
}
