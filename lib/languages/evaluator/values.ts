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
  /** Something of a library that we know nothing more of, such as `lodash.memoize()` with its arguments. */
  | { type: "external"; name: string; args?: Value[] }
  | Native
  /** It depends on something unknown which of these it is. */
  | { type: "oneOf"; options: Value[] };

export interface Unknown {
  type: "unknown";
  /** What the code calls it. */
  name?: string;
  /** A caller may know a parameter. A setting comes from the environment, and is taken to be unset. */
  source?: "parameter" | "setting";
  /** It is a segment of a path that the code may also leave empty. */
  isOptional?: true;
}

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

const MAX_OPTIONS = 16;
export const MAX_ITEMS = 2000;
const MAX_TEXT = 4000;
const MAX_PARTS = 60;

export function text(value: string): Text {
  return { type: "text", parts: value === "" ? [] : [value] };
}

export function list(items: Value[]): List {
  return { type: "list", items: items.length > MAX_ITEMS ? [...items.slice(0, MAX_ITEMS), UNKNOWN] : items };
}

/** One list of the items of them all. */
export function flatten(values: Value[]): List {
  const items: Value[] = [];
  for (const value of values) if (items.length <= MAX_ITEMS) items.push(...itemsOf(value));
  return list(items);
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

/** Stands in a string for what is only known when the program runs. It is a private-use character. */
export const HOLE = "\uE000";

export function withHoles({ parts }: Text): string {
  return parts.map((part) => typeof part === "string" ? part : HOLE).join("");
}

/** The string, if all of it is known. */
export function stringOf(value: Value | undefined): string | undefined {
  if (value?.type !== "text" || value.parts.length > 1) return undefined;
  const [only = ""] = value.parts;
  return typeof only === "string" ? only : undefined;
}

export function keyOf(value: Value): string | undefined {
  return value.type === "constant" ? String(value.value) : stringOf(value);
}

export function isNothing(value: Value | undefined): boolean {
  return value === undefined || (value.type === "constant" && (value.value ?? null) === null);
}

export function optionsOf(value: Value): Value[] {
  return value.type === "oneOf" ? value.options : [value];
}

/** The items of a list, or else the value alone, for an argument that may be either. */
export function itemsOf(value: Value | undefined): Value[] {
  if (!value || isNothing(value)) return [];
  return optionsOf(value).flatMap((one) => one.type === "list" ? one.items : [one]);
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
  return values.some(isFromParameter) ? { type: "unknown", source: "parameter" } : UNKNOWN;
}

function isSame(a: Value | string, b: Value | string): boolean {
  if (a === b) return true;
  if (typeof a === "string" || typeof b === "string") return false;
  if (a.type === "text" && b.type === "text") {
    return a.parts.length === b.parts.length && a.parts.every((part, at) => isSame(part, b.parts[at]));
  }
  if (a.type === "constant" && b.type === "constant") return a.value === b.value;
  if (a.type === "external" && b.type === "external") return a.name === b.name && a.args === b.args;
  return a.type === "unknown" && b.type === "unknown" && a.source === b.source;
}

/** The start that all the values share, then a hole. */
function commonStart(values: Value[]): Value {
  const [first, ...others] = values.map((value) => value.type === "text" ? value.parts : []);
  const differs = first.findIndex((part, at) => !others.every((parts) => isSame(part, parts[at] ?? "")));
  const shared = differs < 0 ? first : first.slice(0, differs);
  const [next, ...rivals] = [first, ...others].map((parts) => parts[shared.length]);
  let start = typeof next === "string" ? next : "";
  for (const rival of rivals) {
    let length = 0;
    while (typeof rival === "string" && length < start.length && rival[length] === start[length]) length++;
    start = start.slice(0, length);
  }
  return shared.length === 0 && !start ? unknownFrom(values) : fromParts([...shared, start, unknownFrom(values)]);
}

export function oneOf(values: Value[]): Value {
  if (values.length === 1) return values[0];
  if (values.length === 2 && isSame(values[0], values[1])) return values[0];
  const all = values.some(({ type }) => type === "oneOf") ? values.flatMap(optionsOf) : values;
  const options: Value[] = [];
  for (const value of all) {
    if (!options.some((known) => isSame(known, value))) options.push(value);
    if (options.length > MAX_OPTIONS) return commonStart(all);
  }
  return options.length > 1 ? { type: "oneOf", options } : options[0] ?? UNKNOWN;
}

export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.type === "oneOf" ? oneOf(value.options.map(change)) : change(value);
}

export function fromParts(all: Text["parts"]): Text {
  const parts: Text["parts"] = [];
  for (const part of all) {
    const last = parts.at(-1);
    if (typeof part === "string" && typeof last === "string") parts[parts.length - 1] = last + part;
    else if (part !== "") parts.push(part);
  }
  const isHuge = parts.length > MAX_PARTS || parts.some((part) => typeof part === "string" && part.length > MAX_TEXT);
  return { type: "text", parts: isHuge ? [UNKNOWN] : parts };
}

/** Each string that the value may read as. */
export function textsOf(value: Value): Text[] {
  if (value.type === "text") return [value];
  if (value.type === "oneOf") return value.options.flatMap(textsOf);
  if (value.type === "native" && value.text) return textsOf(value.text());
  if (value.type === "constant" && typeof value.value === "number") return [text(String(value.value))];
  if (value.type === "external") return [fromParts([{ ...unknownFrom([value]), name: value.name }])];
  return [fromParts([value.type === "unknown" ? value : UNKNOWN])];
}

/** In `/items/${id ?? ""}` the empty string mostly stands in for a missing id, so it only marks the hole. */
function endsAfter({ parts }: Text, ends: Text[]): Text[] {
  const last = parts.at(-1);
  const isSegment = typeof last === "string" && /\w\/$/.test(last) &&
    ends.some((end) => typeof end.parts[0] === "object");
  if (!isSegment || ends.every((end) => end.parts.length > 0)) return ends;
  return ends.filter((end) => end.parts.length > 0).map(({ parts: [first, ...rest] }) =>
    fromParts([typeof first === "string" ? first : { ...first, isOptional: true }, ...rest])
  );
}

export function concat(values: Value[]): Value {
  const choices = values.map(textsOf);
  if (choices.every(({ length }) => length === 1)) return fromParts(choices.flatMap(([only]) => only.parts));
  return values.reduce<Value>((start, next) => {
    const ends = textsOf(next);
    return oneOf(
      textsOf(start).flatMap((one) => endsAfter(one, ends).map((end) => fromParts([...one.parts, ...end.parts]))),
    );
  }, text(""));
}

/** Nothing if it is unknown. */
export function isTruthy(value: Value): boolean | undefined {
  switch (value.type) {
    case "constant":
      return Boolean(value.value);
    case "text":
      return value.parts.some((part) => typeof part === "string") || (value.parts.length > 0 ? undefined : false);
    case "oneOf": {
      const [first, ...others] = value.options.map(isTruthy);
      return others.every((other) => other === first) ? first : undefined;
    }
    // An empty collection is true in JavaScript and false in Python.
    case "list":
      return value.items.length > 0 || undefined;
    case "object":
      return value.fields.size > 0 || value.class !== undefined || undefined;
    case "unknown":
    case "external":
      return undefined;
    default:
      return true;
  }
}

/** Nothing if it is unknown. */
export function areEqual(a: Value, b: Value): boolean | undefined {
  const isVague = (value: Value): boolean => ["unknown", "external", "oneOf"].includes(value.type);
  if (isVague(a) || isVague(b)) return undefined;
  if (isNothing(a) || isNothing(b)) return isNothing(a) && isNothing(b);
  const [left, right] = [keyOf(a), keyOf(b)];
  return left === undefined || right === undefined ? undefined : left === right;
}
