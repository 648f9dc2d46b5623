import { fromParts, keyOf, text, textsOf } from "./strings.ts";
import { isNothing, isVague, list, MAX_ITEMS, UNKNOWN, unknownFrom } from "./values.ts";
import type { List, Text, Value } from "./values.ts";

// Values that may be any of several, and the operations that must consider each.

const MAX_OPTIONS = 16;

/** One list of the items of them all. */
export function flatten(values: Value[]): List {
  const items: Value[] = [];
  for (const value of values) if (items.length <= MAX_ITEMS) items.push(...itemsOf(value));
  return list(items);
}

export function optionsOf(value: Value): Value[] {
  return value.type === "oneOf" ? value.options : [value];
}

/** The items of a list, or else the value alone, for an argument that may be either. */
export function itemsOf(value: Value | undefined): Value[] {
  if (!value || isNothing(value)) return [];
  return optionsOf(value).flatMap((one) => one.type === "list" ? one.items : [one]);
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
  if ([a, b].some((one) => isVague(one) || one.type === "oneOf")) return undefined;
  if (isNothing(a) || isNothing(b)) return isNothing(a) && isNothing(b);
  const [left, right] = [keyOf(a), keyOf(b)];
  return left === undefined || right === undefined ? undefined : left === right;
}

export function mapTexts(value: Value | undefined, change: (text: Text) => Value): Value {
  return oneOf(textsOf(value ?? UNKNOWN).map(change));
}
