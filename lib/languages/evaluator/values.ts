import type { Place } from "../../protocol/system.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Scope, Slots } from "./scope.ts";
import type { ClassNode, FunctionNode } from "./tree.ts";

/** What is known of an expression without running the program. */
export type Value =
  | Unknown
  | { type: "constant"; value: number | boolean | null | undefined }
  | Text
  | { type: "regex"; source: string; flags: string }
  | List
  | ObjectValue
  | Closure
  | Class
  | { type: "module"; file: string }
  | External
  | Native
  /** It depends on something unknown which of these it is. */
  | { type: "oneOf"; options: Value[] };

interface Unknown {
  type: "unknown";
  /** What the code calls it. */
  name?: string;
  /** A caller may know a parameter. A setting comes from the environment, and is taken to be unset. */
  source?: "parameter" | "setting";
  /** It is a segment of a path that the code may also leave empty. */
  isOptional?: true;
}

/** Something of a library that we know nothing more of, such as `lodash.memoize()` with its arguments. */
type External = { type: "external"; name: string; args?: Value[] };

/** A string, with holes where it is unknown. */
export interface Text {
  type: "text";
  parts: (string | Unknown)[];
}

export interface List {
  type: "list";
  items: Value[];
}

export interface ObjectValue {
  type: "object";
  fields: Slots;
  /** What a field that is not listed holds. Without it, there is no such field. */
  others?: Unknown;
  class?: Class;
  /** What the constructor of a library's base class made. */
  base?: Value;
}

export interface Closure {
  type: "function";
  node: FunctionNode;
  scope: Scope;
  file: string;
  /** The calls that were under way when it was made. */
  stack?: Stack;
  owner?: Class | ObjectValue;
  self?: Value;
  /** The strings and lists of strings that were put on it, as by `plugin.autoPrefix = "/v1"`. */
  labels?: Map<string, Value>;
  /** What decorators have noted. */
  tags: unknown[];
}

export interface Class {
  type: "class";
  node: ClassNode;
  scope: Scope;
  file: string;
  bases: Value[];
  members: Slots;
  tags: unknown[];
}

/** A part of a library whose behaviour is written out here. */
export interface Native {
  type: "native";
  call?(call: Call): Value;
  get?(key: string): Value | undefined;
  set?(key: string, value: Value): void;
  /** As a type: some instance of it. */
  instance?(): Value;
  /** What it reads as inside a string. */
  text?(): Value;
  /** What it stands for, such as a router. A function that is handed one is always followed. */
  model?: object;
  /** The client of a service. Any member of it is one too, and a function that is handed one is followed once. */
  isClient?: true;
  /** A library that is given it, as one for retries is, is taken to give back one that works alike. */
  isWrappable?: true;
  /** As a base class, it gives its members to its subclasses as well as to their instances. */
  isRecord?: true;
}

/** A call that is under way, and those around it. */
export interface Stack {
  site: Place;
  args: Value[];
  named: ReadonlyMap<string, Value>;
  outer?: Stack;
  depth: number;
}

export interface Call extends Stack {
  evaluator: Evaluator;
}

export const UNKNOWN: Unknown = { type: "unknown" };
export const NOTHING: Value = { type: "constant", value: undefined };
export const MAX_ITEMS = 2000;

export function list(items: Value[]): List {
  return { type: "list", items: items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), UNKNOWN] : items };
}

export function argumentsOf({ args, named }: Stack): Value[] {
  return named.size > 0 ? [...args, ...named.values()] : args;
}

/** A call and those that led to it, innermost first. */
export function callsOf(call: Stack | undefined): Stack[] {
  return call ? [call, ...callsOf(call.outer)] : [];
}

export function truth(value: boolean | undefined): Value {
  return value === undefined ? UNKNOWN : { type: "constant", value };
}

export function native(call: (call: Call) => Value): Native {
  return { type: "native", call };
}

export function isNothing(value: Value | undefined): boolean {
  return value === undefined || (value.type === "constant" && (value.value ?? null) === null);
}

/** Whether nothing is known of a value, except perhaps its name. */
export function isVague(value: Value | undefined): value is Unknown | External {
  return value?.type === "unknown" || value?.type === "external";
}

/** What a library's value stands for, if that is of a class. */
export function modelIn<Model>(value: Value | undefined, type: new (...args: never[]) => Model): Model | undefined {
  return value?.type === "native" && value.model instanceof type ? value.model : undefined;
}

/** A value that only a caller can know. */
export function supplied(name?: string): Unknown {
  return { type: "unknown", source: "parameter", name };
}

export function isFromParameter(value: Value): boolean {
  if (value.type === "oneOf") return value.options.some(isFromParameter);
  if (value.type === "external") {
    return value.args?.some((one) => one.type !== "external" && isFromParameter(one)) ?? false;
  }
  if (value.type === "text") return value.parts.some((part) => typeof part !== "string" && isFromParameter(part));
  return value.type === "unknown" && value.source === "parameter";
}

/** An unknown result of the values, which a caller may know if it knows them. */
export function unknownFrom(values: Value[]): Unknown {
  return values.some(isFromParameter) ? supplied() : UNKNOWN;
}
