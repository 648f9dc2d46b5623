import { inherited } from "../../evaluator/classes.ts";
import { optionsOf } from "../../evaluator/options.ts";
import { type Call, callsOf, type ObjectValue, type Value } from "../../evaluator/values.ts";
import { type Router, routersIn } from "../../http/router.ts";

const MAX_WRAPPERS = 6;

/** The fields to which a struct may hand its requests: by a call in its `ServeHTTP`, or else by embedding. */
function delegatesOf({ class: type, fields }: ObjectValue, { evaluator }: Call): Value[] {
  const serve = type && inherited(type, "ServeHTTP", evaluator);
  const handsOn = serve?.type === "function" && JSON.stringify(serve.node.body).includes('"ServeHTTP"');
  const mayServe = (name: string): boolean => serve ? handsOn : /^(Handler|Router|(Serve)?Mux|Engine|Echo)$/.test(name);
  return [...fields].flatMap(([name, field]) => typeof field !== "function" && mayServe(name) ? [field] : []);
}

/** What a piece of middleware was given. A call that is still under way is adding routes, and wraps nothing. */
function wrappedBy(handler: Value, call: Call): Value[] {
  if (handler.type === "external") return handler.args ?? [];
  const made = handler.type === "function" ? handler.stack : undefined;
  return made && !callsOf(call).includes(made) ? made.args : [];
}

/** The routers behind a handler, through the middleware that wraps it. */
export function routersBehind(handler: Value | undefined, call: Call, depth = 0): Router[] {
  return depth > MAX_WRAPPERS || !handler ? [] : optionsOf(handler).flatMap((one) => {
    const wrapped = one.type === "object" ? delegatesOf(one, call) : wrappedBy(one, call);
    return [...routersIn(one), ...wrapped.flatMap((inner) => routersBehind(inner, call, depth + 1))];
  });
}

export function servesFiles(handler: Value | undefined, call: Call, depth = 0): boolean {
  if (depth > MAX_WRAPPERS || !handler) return false;
  return (handler.type === "external" && /FileServer|\/middleware\/static\./.test(handler.name)) ||
    wrappedBy(handler, call).some((inner) => servesFiles(inner, call, depth + 1));
}
