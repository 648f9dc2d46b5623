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

/** The routers behind a handler, through the middleware that wraps it. */
export function routersBehind(handler: Value | undefined, call: Call, depth = 0): Router[] {
  return depth > MAX_WRAPPERS || !handler ? [] : optionsOf(handler).flatMap((one) => {
    const wrapped: Value[] = one.type === "external" ? [...one.args ?? []] : [];
    if (one.type === "object") wrapped.push(...delegatesOf(one, call));
    // A call that is still under way has been given the router to add to, and wraps nothing.
    if (one.type === "function" && one.stack && !callsOf(call).includes(one.stack)) wrapped.push(...one.stack.args);
    return [...routersIn(one), ...wrapped.flatMap((inner) => routersBehind(inner, call, depth + 1))];
  });
}

export function servesFiles(handler: Value | undefined): boolean {
  return handler?.type === "external" &&
    (/FileServer|\/middleware\/static\./.test(handler.name) || (handler.args ?? []).some(servesFiles));
}
