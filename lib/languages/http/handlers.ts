import type { Handler } from "../../protocol/system.ts";
import { CONSTRUCTOR } from "../evaluator/tree.ts";
import { callsOf, UNKNOWN, type Value } from "../evaluator/values.ts";

const MAX_WRAPPERS = 5;

/** The function or class of the repo that a value stands for, seen through what wraps it. */
export function handlerOf(value: Value | undefined, depth = 0): Handler | undefined {
  const among = (values: Value[] = []): Handler | undefined =>
    depth < MAX_WRAPPERS ? values.map((one) => handlerOf(one, depth + 1)).findLast(Boolean) : undefined;
  if (value?.type === "oneOf") return among(value.options);
  if (value?.type === "external") return among(value.args);
  // Middleware comes before the handler in a list. In a wrapper's arguments, a list holds something else.
  if (value?.type === "list") return depth === 0 ? among(value.items) : undefined;
  if (value?.type === "object") return among([value.class ?? value.fields.read("handler") ?? UNKNOWN]);
  if (value?.type !== "function" && value?.type !== "class") return undefined;
  const { file, node: { line, endLine, name } } = value;
  if (value.type === "class") return { file, line, endLine, ...name && { name } };
  const wrapped = callsOf(value.stack).flatMap(({ args }) => args.filter(({ type }) => type === "function"));
  const owner = value.owner?.type === "class" ? value.owner.node.name : undefined;
  const isSymbol = name && name !== CONSTRUCTOR && (owner || (!value.scope.outer && !value.owner));
  return among(wrapped.toReversed()) ??
    { file, line, endLine, ...isSymbol && { name: owner ? `${owner}.${name}` : name } };
}
