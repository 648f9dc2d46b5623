import { spreadInto } from "./expressions.ts";
import { entriesOf } from "./members.ts";
import { object } from "./scope.ts";
import { turnsOf } from "./statements.ts";
import { stringOf, text } from "./strings.ts";
import { isNothing, list, MAX_ITEMS, native, NOTHING, UNKNOWN, unknownFrom } from "./values.ts";
import type { Call, List, Native, ObjectValue, Value } from "./values.ts";

// What the standard libraries of the languages have in common. Each language gives these its own names.

/** The parts of libraries whose behaviour is written out here, by the names that the evaluator gives them. */
export type Models = Record<string, Value>;

export type Methods<Receiver> = Record<string, (receiver: Receiver, call: Call) => Value>;

export function methodOf<Receiver>(table: Methods<Receiver>, receiver: Receiver, name: string): Native | undefined {
  return Object.hasOwn(table, name) ? native((call) => table[name](receiver, call)) : undefined;
}

/** A library's object, of which only these members are known. */
export function namespace(members: Record<string, Value>, rest: Partial<Native> = {}): Native {
  return { type: "native", ...rest, get: (key) => Object.hasOwn(members, key) ? members[key] : rest.get?.(key) };
}

const MAX_MEMBERS = 16;

/** A client on which any chain of members is valid, as in `api.posts.byId`. `at` gives what a chain stands for. */
export function proxy(at: (path: string[]) => Partial<Native>, path: string[] = []): Native {
  const get = (key: string): Value | undefined =>
    key === "then" || path.length >= MAX_MEMBERS ? undefined : proxy(at, [...path, key]);
  return { type: "native", get, ...at(path) };
}

/** One model for several imports, each a specifier with the name of an export if it is not the default. */
export function alike(model: Value, ...imports: string[]): Models {
  return Object.fromEntries(imports.map((name) => [`import:${name}`, model]));
}

/** A function that gives back its first argument, as far as we care. */
export const IDENTITY: Native = native(({ args: [first = UNKNOWN] }) => first);

/** A function that makes a value, and the type of such values. */
export function makerOf(make: (call?: Call) => Value): Native {
  return { type: "native", call: make, instance: make };
}

/** An argument that may be given by its place or by its name. */
export function argument({ args, named }: Call, at: number, name: string): Value | undefined {
  return named.get(name) ?? args[at];
}

/** Some fields of an argument, such as a call's options. */
export function fieldsOf(value: Value | undefined, { evaluator }: Call, ...keys: string[]): Value[] {
  return keys.map((key) => evaluator.member(value, key));
}

export const GET_SETTING: Native = native((call) => setting(call.args[0], argument(call, 1, "default")));

/** An environment variable. It is taken to be unset, so a default stands for it. */
export function setting(name: Value | undefined, fallback?: Value): Value {
  return fallback && !isNothing(fallback) ? fallback : { type: "unknown", source: "setting", name: stringOf(name) };
}

export function push(receiver: List, items: Value[]): Value {
  if (receiver.items.length < MAX_ITEMS) receiver.items.push(...items.slice(0, MAX_ITEMS));
  return NOTHING;
}

/** Calls a function with each item, and lists the results. */
export function mapItems(items: Value, change: Value | undefined, call: Call): List {
  return list(turnsOf(items).map((item) => call.evaluator.call(change, [item, UNKNOWN], call)));
}

export function pairsOf(value: Value | undefined, pick: (key: Value, field: Value) => Value): Value {
  if (value?.type !== "object") return unknownFrom(value ? [value] : []);
  return list(entriesOf(value).map(([key, field]) => pick(text(key), field)));
}

/** A new object with the fields of all the values. */
export function merged(values: Value[]): ObjectValue {
  const made = object();
  for (const value of values) spreadInto(made, value);
  return made;
}
