import * as ast from "tsnative/ast";
import { calleeName, unwrap } from "./nodes.ts";

/** Well-known calls whose result, when called or rendered, runs their first argument. */
const WRAPPERS = new Set([
  "assign",
  "debounce",
  "defineComponent",
  "forwardRef",
  "freeze",
  "markRaw",
  "memo",
  "memoize",
  "observer",
  "once",
  "throttle",
  "useCallback",
  "useEffectEvent",
]);

/** Well-known calls whose result stands for what their first argument returns or loads. */
const PRODUCERS = new Set(["defineAsyncComponent", "dynamic", "lazy", "loadable", "useMemo"]);

/** The function that `memo(f)` or `f.bind(…)` stands for. */
export function wrappedBy(node: ast.Node): ast.Node | undefined {
  if (!ast.isCallExpression(node)) return undefined;
  const [name, callee] = [calleeName(node), node.expression];
  if (name === "bind" && ast.isPropertyAccessExpression(callee)) return callee.expression;
  return WRAPPERS.has(name) ? node.arguments[0] : undefined;
}

/** An expression without its shells and wrappers. */
export function coreOf(expression: ast.Node): ast.Node {
  let node = unwrap(expression);
  for (let inner = wrappedBy(node); inner; inner = wrappedBy(node)) node = unwrap(inner);
  return node;
}

function passesResultOn(node: ast.Node): boolean {
  const { parent } = node;
  if (ast.isPropertyAssignment(parent)) return ast.isIdentifier(parent.name) && parent.name.text === "default";
  if (ast.isCallExpression(parent)) return calleeName(parent) === "then" && parent.expression !== node;
  if (ast.isArrowFunction(parent)) return parent.body === node;
  return ast.isReturnStatement(parent) || ast.isBlock(parent) || ast.isFunctionExpression(parent) ||
    ast.isParenthesizedExpression(parent) || ast.isAwaitExpression(parent) ||
    (ast.isObjectLiteralExpression(parent) && ast.isPropertyAssignment(node));
}

/** The `lazy(() => value)` or `lazy(() => load().then((m) => ({ default: value })))` around a value. */
export function producerAround(value: ast.Node): ast.CallExpression | undefined {
  let node = value;
  while (passesResultOn(node)) node = node.parent;
  const call = node.parent;
  return node !== value && ast.isCallExpression(call) && PRODUCERS.has(calleeName(call)) ? call : undefined;
}
