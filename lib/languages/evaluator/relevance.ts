import { type Call, isFromParameter, optionsOf, stringOf, type Value } from "./values.ts";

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
  return optionsOf(result).some((one) => one.type === "text" && isFromParameter(one)) || holds(result, isModel, 2);
}

/**
 * Whether the call of something that a caller supplies may turn out to be a request or a route. It only decides which
 * calls are looked at again, once it is known what was supplied.
 */
export function mayBeHttp(callee: Value, { args: [first] }: Call): boolean {
  if (callee.type !== "unknown" || callee.source !== "parameter" || !first) return false;
  const hasPath = (value: Value): boolean =>
    value.type === "text" && value.parts.some((part) => typeof part === "string" && part.includes("/"));
  const isVerb = /(http|api|client|requests?|axios)\w*\.(get|post|put|patch|delete|request)$|fetch\w*$/i.test(
    callee.name ?? "",
  );
  return isVerb || holds(first, hasPath, 1);
}

/** Whether the arguments hand something a client or a router, and leave the paths to its own code. */
export function suppliesOnly(given: Value[]): boolean {
  const isSupply = (value: Value): boolean => isModel(value) || value.type === "function";
  const isPath = (value: Value): boolean => /^[^:]*\/[^:]*$/.test(stringOf(value) ?? "");
  return given.some((value) => holds(value, isSupply, 2)) && !given.some((value) => holds(value, isPath, 1));
}
