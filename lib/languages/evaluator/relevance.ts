import { CONSTRUCTOR } from "./tree.ts";
import { optionsOf } from "./options.ts";
import { type Call, type Closure, isFromParameter, type Value } from "./values.ts";

/** A function that takes no more steps than this is followed at every call. */
const CHEAP_STEPS = 250;
/** One that takes more than this is no wrapper, and is followed only with a router or a client in hand. */
const WRAPPER_STEPS = 10_000;

/** What reading a function with unknown arguments showed. */
export interface Summary {
  closure: Closure;
  result: Value;
  steps: number;
  /** What it does or returns depends on its arguments, in a way that matters. */
  needsArguments: boolean;
  hasEffects: boolean;
  /** It calls what a caller supplies, in a way that may be a request or a route. */
  callsSupplied: boolean;
}

function partsOf(value: Value): Iterable<Value | (() => Value)> {
  return value.type === "list" ? value.items : value.type === "object" ? value.fields.values() : [];
}

/** Whether a value is, or closely holds, one that passes the test. It leaves what is lazy unread. */
export function holds(value: Value, test: (value: Value) => boolean, depth: number): boolean {
  if (test(value)) return true;
  if (value.type === "oneOf") return value.options.some((option) => holds(option, test, depth));
  if (value.type === "object" && value.base && test(value.base)) return true;
  for (const one of depth > 0 ? partsOf(value) : []) {
    if (typeof one !== "function" && holds(one, test, depth - 1)) return true;
  }
  return false;
}

export function isModel(value: Value): boolean {
  return value.type === "native" && value.model !== undefined;
}

export function isClient(value: Value): boolean {
  return value.type === "native" && value.isClient === true;
}

/** Whether a caller would get more from a function with this result than the result itself tells. */
export function isWorthRedoing(result: Value): boolean {
  const isBuilt = (value: Value | undefined): boolean =>
    value !== undefined && optionsOf(value).some((one) => one.type === "text" && isFromParameter(one));
  // A generated SDK first makes an object such as `{url, init}`.
  const holdsUrl = (value: Value): boolean => value.type === "object" && isBuilt(value.fields.read("url"));
  return isBuilt(result) || optionsOf(result).some(holdsUrl) || holds(result, isModel, 2);
}

const NAMED_FOR_HTTP = /(http|api|client|requests?|axios)\w*\.(get|post|put|patch|delete|request)$|(^|\.)fetch(er)?$/i;
const NAMED_FOR_TEXT = /\.((starts|ends)with|includes|indexof|replace\w*|split|join|match|test|push|append|navigate)$/i;

export function startsWithPath(value: Value): boolean {
  const literal = value.type === "text" ? value.parts.find((part) => typeof part === "string") : undefined;
  return literal !== undefined && /^\/[\w:{]/.test(literal);
}

/**
 * Whether the call of something that a caller supplies may turn out to be a request or a route. It only decides which
 * calls are looked at again, once it is known what was supplied.
 */
export function mayBeHttp(callee: Value, { args: [first] }: Call): boolean {
  if (callee.type !== "unknown" || callee.source !== "parameter" || !first) return false;
  const name = callee.name ?? "";
  return NAMED_FOR_HTTP.test(name) || (!NAMED_FOR_TEXT.test(name) && holds(first, startsWithPath, 1));
}

/** Whether the arguments hand something a client or a router, and leave the paths to its own code. */
export function suppliesOnly(given: Value[]): boolean {
  const isSupply = (value: Value): boolean => isModel(value) || value.type === "function";
  const isPath = (value: Value): boolean =>
    value.type === "text" && value.parts.some((part) => typeof part === "string" && /(?<![:/])\/\w/.test(part));
  return given.some((value) => holds(value, isSupply, 2)) && !given.some((value) => holds(value, isPath, 1));
}

/** Tells apart the calls that supply different things: an instance by its class, and anything else by its sort. */
export function supplyOf(given: Value[]): string {
  return given.map((value) => value.type === "object" ? value.class?.node.name : "").join("");
}

export function isInherited({ self, owner }: Closure): boolean {
  return self?.type === "object" && owner?.type === "class" && self.class !== owner;
}

/** Whether a call could show more than the function's summary does, at a fair cost. */
export function isWorthFollowing(closure: Closure, summary: Summary): boolean {
  const { node, self, stack } = closure;
  const { steps, needsArguments, callsSupplied, hasEffects } = summary;
  if (steps <= CHEAP_STEPS || node.name === CONSTRUCTOR) return true;
  const dependsOnSelf = hasEffects
    ? isInherited(closure) || stack !== undefined
    : self !== undefined && holds(self, isModel, 1);
  return steps <= WRAPPER_STEPS && (needsArguments || callsSupplied || dependsOnSelf);
}

/** The options through which a library is given a function to call. An object's other functions may be its API. */
const CALLBACK = /(Fn|Func|[fF]etcher|[hH]andler|[cC]allback)$|^on[A-Z_]/;

/** The functions that code which is given a value may be expected to call. */
export function callbacksIn(value: Value): Closure[] {
  if (value.type === "oneOf") return value.options.flatMap(callbacksIn);
  if (value.type !== "object") return value.type === "function" ? [value] : [];
  return [...value.class ? [] : value.fields].flatMap(([key, field]) =>
    typeof field !== "function" && field.type === "function" && CALLBACK.test(key) ? [field] : []
  );
}
