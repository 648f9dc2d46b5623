import type { ModulePlace } from "../imports/modules.ts";
import type { Binding, Scope } from "../syntax/file.ts";

/** One thing that an expression may be. Values with the same `key` are the same. */
export type Value =
  & { key: string }
  & (
    | { kind: "unknown" | "none" }
    | { kind: "module"; place: ModulePlace }
    | Instance
    | { kind: "class"; of: Instance | Variable }
    | Variable
    | { kind: "function"; body: Scope; receiver?: Value; solution: Solution }
    | { kind: "callable"; returns: Type }
    | Outside
    | { kind: "super"; after: Scope; receiver: Value }
  );

export interface Instance {
  kind: "instance";
  key: string;
  of: Scope;
  /** One for each type parameter of the class, as far as they are known. */
  args: Type[];
  /** Set where it cannot be of a subclass, since it was seen being made. */
  exact?: boolean;
  /** The parts of a tuple of fixed length. */
  items?: Type[];
  literal?: string;
}

/** Something from a package or the standard library. */
interface Outside {
  kind: "outside";
  name: string;
  /** How many attributes were taken since it was imported. */
  depth: number;
  isInstance: boolean;
  /** As on an `Instance`. */
  exact?: boolean;
}

/** A type variable. The type of `self` is one too, with no binding. */
export interface Variable {
  kind: "variable";
  key: string;
  binding?: Binding;
  bound: () => Type;
}

/** All that an expression may be. It is empty for what never has a value. */
export type Type = readonly Value[];

/** What each type variable stands for, by its key. */
export type Solution = ReadonlyMap<string, Type>;

export const UNKNOWN: Type = [{ kind: "unknown", key: "?" }];
export const NONE: Type = [{ kind: "none", key: "None" }];
const UNSOLVED: Solution = new Map();

/** Code such as `x = (x, x)` doubles a type on every line, so one that takes more to spell loses its arguments. */
const LONGEST_KEY = 20_000;

const ids = new WeakMap<object, number>();
let lastId = 0;

function idOf(thing: object): number {
  return ids.getOrInsertComputed(thing, () => ++lastId);
}

function keysOf(types: readonly Type[]): string {
  return types.map((type) => type.map(({ key }) => key).join("|")).join();
}

export function union(types: readonly Type[]): Type {
  if (types.length === 1) return types[0];
  return [...new Map(types.flat().map((value) => [value.key, value])).values()];
}

export function mapType(type: Type, change: (value: Value) => Type): Type {
  return union(type.map(change));
}

export function hasUnknown(type: Type): boolean {
  return type.some(({ kind }) => kind === "unknown");
}

export function instance(
  of: Scope,
  args: Type[] = [],
  rest: Pick<Instance, "exact" | "items" | "literal"> = {},
): Instance {
  const { exact, items, literal } = rest;
  const key = `${idOf(of)}${exact ? "!" : ""}[${keysOf(items ?? args)}]${literal ?? ""}`;
  return key.length > LONGEST_KEY ? instance(of) : { kind: "instance", key, of, args, exact, items, literal };
}

export function classValue(of: Instance | Variable): Value {
  return { kind: "class", key: `type ${of.key}`, of };
}

export function variable(binding: Binding, bound: () => Type): Variable {
  return { kind: "variable", key: `T${idOf(binding)}`, binding, bound };
}

export function functionValue(body: Scope, solution: Solution = UNSOLVED, receiver?: Value): Value {
  return { kind: "function", key: `def ${idOf(body)} ${receiver?.key ?? ""}`, body, receiver, solution };
}

export function callable(returns: Type): Value {
  return { kind: "callable", key: `->(${keysOf([returns])})`, returns };
}

export function moduleValue(place: ModulePlace): Value {
  return { kind: "module", key: `module ${place.file ?? place.folder}`, place };
}

export function outside(name: string, depth = 0): Value {
  return { kind: "outside", key: name, name, depth, isInstance: false };
}

export function outsideInstance(name: string, exact = false): Value {
  return { kind: "outside", key: `${name}${exact ? "!" : ""}()`, name, depth: 0, isInstance: true, exact };
}

/** The class objects of some instances. */
export function classesOf(type: Type): Type {
  return mapType(type, (value) => {
    if (value.kind === "outside") return [outside(value.name)];
    return value.kind === "instance" || value.kind === "variable" ? [classValue(value)] : UNKNOWN;
  });
}
