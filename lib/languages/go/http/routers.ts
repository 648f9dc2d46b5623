import { IDENTITY, mapTexts } from "../../evaluator/builtins.ts";
import { inherited } from "../../evaluator/classes.ts";
import {
  type Call,
  fromParts,
  type Native,
  native,
  type ObjectValue,
  optionsOf,
  type Stack,
  text,
  UNKNOWN,
  type Value,
} from "../../evaluator/values.ts";
import { type Collector, methodsIn } from "../../http/collector.ts";
import { braces, colons } from "../../http/patterns.ts";
import { methodNamed } from "../../http/reader.ts";
import { type Framework, type Router, routersIn } from "../../http/router.ts";

/** One library's routers. */
interface Style extends Framework {
  /** Which argument of `Get` and the like is the handler. */
  handlerAt: number;
  /** What a router can do beside those. A method that is not listed gives the router back, as `Use` and `With` do. */
  abilities: Record<string, (router: Router, call: Call, style: Style) => Value | void>;
}

const MAX_WRAPPERS = 6;

function isUnderWay(made: Stack, call: Stack | undefined): boolean {
  return call !== undefined && (made === call || isUnderWay(made, call.outer));
}

/** The fields to which a struct may hand its requests: by a call in its `ServeHTTP`, or else by embedding. */
function delegatesOf({ class: type, fields }: ObjectValue, { evaluator }: Call): Value[] {
  const serve = type && inherited(type, "ServeHTTP", evaluator);
  const handsOn = serve?.type === "function" && JSON.stringify(serve.node.body).includes('"ServeHTTP"');
  return [...fields].flatMap(([name, field]) =>
    typeof field !== "function" && (serve ? handsOn : /^(Handler|Router|(Serve)?Mux|Engine|Echo)$/.test(name))
      ? [field]
      : []
  );
}

/** The routers behind a handler, through the middleware that wraps it. */
function routersBehind(handler: Value | undefined, call: Call, depth = 0): Router[] {
  return depth > MAX_WRAPPERS || !handler ? [] : optionsOf(handler).flatMap((one) => {
    const wrapped: Value[] = one.type === "external" ? [...one.args ?? []] : [];
    if (one.type === "object") wrapped.push(...delegatesOf(one, call));
    // A call that is still under way has been given the router to add to, and wraps nothing.
    if (one.type === "function" && one.stack && !isUnderWay(one.stack, call)) wrapped.push(...one.stack.args);
    return [...routersIn(one), ...wrapped.flatMap((inner) => routersBehind(inner, call, depth + 1))];
  });
}

function isStatic(handler: Value | undefined): boolean {
  return handler?.type === "external" && (/FileServer/.test(handler.name) || (handler.args ?? []).some(isStatic));
}

/** A handler that is a router sees the whole path, so it is mounted without a prefix. */
function add(router: Router, methods: string[], path: Value | undefined, handler: Value | undefined, call: Call): void {
  const children = routersBehind(handler, call).filter((child) => child !== router);
  router.mount(children, undefined, call, { fromRoot: true });
  if (children.length === 0 && !isStatic(handler) && path?.type !== "list") router.add(methods, path, handler, call);
}

/** `GET /items/{id}`, as `net/http` and chi take it. */
function handle(router: Router, call: Call): void {
  for (const pattern of optionsOf(call.args[0] ?? UNKNOWN)) {
    const [start, ...rest] = pattern.type === "text" ? pattern.parts : [];
    const [, method = "ANY", path] = typeof start === "string" && /^(?:([A-Z]+)\s+)?[\w.-]*(.*)/s.exec(start) || [];
    add(router, [method], path === undefined ? pattern : fromParts([path, ...rest]), call.args[1], call);
  }
}

const anyMethod = (router: Router, call: Call, { handlerAt }: Style): void =>
  add(router, ["ANY"], call.args[0], call.args.at(handlerAt), call);
const methodFirst = (router: Router, call: Call, { handlerAt }: Style): void =>
  add(router, methodsIn(call.args[0], "ANY"), call.args[1], call.args.slice(1).at(handlerAt), call);
const group = (router: Router, call: Call, style: Style): Value => routerValue(router.group(call.args[0], call), style);

/** `Route("/items", func(r chi.Router) {…})`, or the same with no prefix. */
function nested(router: Router, call: Call, style: Style): Value {
  const inner = routerValue(router.group(call.args.length > 1 ? call.args[0] : undefined, call), style);
  call.evaluator.call(call.args[Math.min(1, call.args.length - 1)] ?? UNKNOWN, [inner], call);
  return inner;
}

function mountUnder(router: Router, call: Call): void {
  const children = routersBehind(call.args[1], call).filter((child) => child !== router);
  router.mount(children, call.args[0], call);
  if (children.length === 0 && !isStatic(call.args[1])) router.leaveToLibrary(call.args[0], call);
}

/** Fiber's `Use` takes middleware, or another app with or without a prefix. */
function useApps(router: Router, call: Call): void {
  const prefix = call.args[0]?.type === "text" ? call.args[0] : undefined;
  router.mount(call.args.flatMap(routersIn), prefix, call);
}

/** gorilla/mux builds a route in steps, in any order, so it is added once all have been made. */
function gorillaRoute(collector: Collector, router: Router, first: string, firstCall: Call): Value {
  const route: { path?: Value; methods?: Value; handler?: Value; isPrefix?: boolean } = {};
  const step = (name: string, call: Call): Value => {
    const [argument, second] = call.args;
    if (name === "Subrouter") return routerValue(router.group(route.path, call), gorilla(collector));
    if (/^(Path|PathPrefix|Handle|HandleFunc)$/.test(name)) {
      Object.assign(route, { path: argument, handler: second ?? route.handler, isPrefix: name === "PathPrefix" });
    }
    if (/^Handler(Func)?$/.test(name)) route.handler = argument;
    if (name === "Methods") route.methods = { type: "list", items: call.args };
    return builder;
  };
  const builder: Native = { type: "native", get: (name) => native((call) => step(name, call)) };
  firstCall.evaluator.calls.noteEffect(true);
  collector.atEnd(() => {
    const path = route.isPrefix ? mapTexts(route.path, ({ parts }) => fromParts([...parts, "/*"])) : route.path;
    if (route.handler) add(router, methodsIn(route.methods, "ANY"), path, route.handler, firstCall);
  });
  return step(first, firstCall);
}

function gorilla(collector: Collector): Style {
  const starts = ["Handle", "HandleFunc", "Path", "PathPrefix", "Methods", "NewRoute", "Host"];
  const abilities = starts.map((
    name,
  ) => [name, (router: Router, call: Call) => gorillaRoute(collector, router, name, call)]);
  return {
    name: "gorilla/mux",
    syntax: braces,
    handlerAt: 1,
    abilities: { ...Object.fromEntries(abilities), Get: () => UNKNOWN },
  };
}

const NET_HTTP: Style = {
  name: "net/http",
  // A pattern that ends in a slash serves all below it.
  syntax: (path) => braces(path) + (path.endsWith("/") ? "{*}" : ""),
  handlerAt: 1,
  abilities: { Handle: handle, HandleFunc: handle },
};
const CHI: Style = {
  name: "chi",
  syntax: braces,
  handlerAt: 1,
  abilities: {
    Handle: handle,
    HandleFunc: handle,
    Method: methodFirst,
    MethodFunc: methodFirst,
    Route: nested,
    Group: nested,
    Mount: mountUnder,
  },
};
const GIN: Style = {
  name: "gin",
  syntax: colons,
  handlerAt: -1,
  abilities: { Group: group, Any: anyMethod, Handle: methodFirst, Match: methodFirst },
};
const ECHO: Style = {
  name: "echo",
  syntax: colons,
  handlerAt: 1,
  abilities: { Group: group, Any: anyMethod, Add: methodFirst, Match: methodFirst },
};
const FIBER: Style = {
  name: "Fiber",
  syntax: colons,
  handlerAt: -1,
  abilities: { Group: group, All: anyMethod, Add: methodFirst, Route: nested, Mount: mountUnder, Use: useApps },
};
const HTTPROUTER: Style = {
  name: "httprouter",
  syntax: colons,
  handlerAt: 1,
  abilities: { Handle: methodFirst, Handler: methodFirst, HandlerFunc: methodFirst },
};
const GATEWAY: Style = { name: "gRPC-Gateway", syntax: braces, handlerAt: 1, abilities: { HandlePath: methodFirst } };

function routerValue(router: Router, style: Style): Native {
  const self: Native = {
    type: "native",
    model: router,
    get: (key) =>
      key === "RouterGroup" ? self : native((call) => {
        const verb = methodNamed(key);
        call.evaluator.calls.handOver(call.args);
        if (Object.hasOwn(style.abilities, key)) return style.abilities[key](router, call, style) ?? self;
        if (verb) add(router, [verb], call.args[0], call.args.at(style.handlerAt), call);
        return self;
      }),
  };
  return self;
}

export function routerLibraries(collector: Collector): Record<string, Value> {
  /** The functions and types that make an app, and the types that may be a group. */
  const library = (path: string, style: Style, apps: string[], parts: string[] = []): [string, Value][] => {
    const [app, part] = (["app", "part"] as const).map((standing) =>
      collector.routerMaker(style, standing, (router) => routerValue(router, style))
    );
    const named = (names: string[], value: Value): [string, Value][] =>
      names.map((name) => [`import:${path}.${name}`, value]);
    return [...named(apps, app), ...named(parts, part)];
  };
  const defaultMux = routerValue(collector.router(NET_HTTP, "app"), NET_HTTP);
  return {
    ...Object.fromEntries([
      ...library("net/http", NET_HTTP, ["NewServeMux", "ServeMux"]),
      ...library("github.com/go-chi/chi", CHI, ["NewRouter", "NewMux", "Mux"], ["Router"]),
      ...library("github.com/gin-gonic/gin", GIN, ["New", "Default", "Engine"], ["RouterGroup", "IRouter", "IRoutes"]),
      ...library("github.com/labstack/echo", ECHO, ["New", "Echo"], ["Group"]),
      ...library("github.com/gofiber/fiber", FIBER, ["New", "App"], ["Router"]),
      ...library("github.com/gorilla/mux", gorilla(collector), ["NewRouter"], ["Router"]),
      ...library("github.com/julienschmidt/httprouter", HTTPROUTER, ["New", "Router"]),
      ...library("github.com/grpc-ecosystem/grpc-gateway/runtime", GATEWAY, ["NewServeMux", "ServeMux"]),
    ]),
    "import:net/http.DefaultServeMux": defaultMux,
    "import:net/http.Handle": defaultMux.get?.("Handle") ?? UNKNOWN,
    "import:net/http.HandleFunc": defaultMux.get?.("HandleFunc") ?? UNKNOWN,
    "import:net/http.HandlerFunc": IDENTITY,
    "import:net/http.StripPrefix": native((call) => {
      const children = routersBehind(call.args[1], call);
      if (children.length === 0) return call.args[1] ?? UNKNOWN;
      const stripped = collector.router(NET_HTTP, "app");
      stripped.mount(children, call.args[0] ?? text(""), call, { syntax: braces, strips: true });
      return routerValue(stripped, NET_HTTP);
    }),
  };
}
