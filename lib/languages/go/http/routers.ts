import { fieldsOf, IDENTITY, type Models } from "../../evaluator/builtins.ts";
import { concat, optionsOf } from "../../evaluator/options.ts";
import { fromParts, text } from "../../evaluator/strings.ts";
import { type Call, list, type Native, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { braces, type PathSyntax } from "../../http/patterns.ts";
import { type Framework, methodsIn, type Router, routersIn } from "../../http/router.ts";
import { routersBehind, servesFiles } from "./handlers.ts";
import { gatewaySyntax } from "./rpc.ts";

/** A router as a program holds it. */
interface Held {
  router: Router;
  library: Library;
  collector: Collector;
  /** The methods that a subrouter of gorilla/mux is limited to. */
  methods?: Value;
  /** Its path is whole, as after Fiber's `RouteChain` or gorilla's `Path`, so its routes need none. */
  isChain?: boolean;
}

type Ability = (held: Held, call: Call) => Value | void;

interface Library extends Framework {
  /** The functions and types that make an app, and the types that may be a group. */
  apps: string[];
  parts?: string[];
  /** Set where middleware comes before the handler. Elsewhere the handler follows the path. */
  isHandlerLast?: true;
  /** A router of the same library that is mounted in one sees only the rest of the path. */
  passesRest?: true;
  /** What a router can do beside `Get` and the like. Any other method gives the router back, as `Use` and `With` do. */
  abilities: Record<string, Ability>;
}

const VERB = /^(get|head|post|put|patch|delete|options|connect|trace|query)$/i;

/**
 * Mounts the routers behind a handler, and tells whether it has some or serves files. A router sees the whole path,
 * unless its library passes on only what is left of it.
 */
function delegate({ router, library }: Held, handler: Value | undefined, call: Call, prefix?: Value): boolean {
  const children = routersBehind(handler, call).filter((child) => child !== router);
  for (const child of children) {
    const fromRoot = !library.passesRest || child.framework !== library;
    router.mount([child], fromRoot ? undefined : prefix, call, { fromRoot });
  }
  return children.length > 0 || servesFiles(handler, call);
}

function add(held: Held, methods: string[], args: (Value | undefined)[], call: Call): void {
  const [path, ...handlers] = held.isChain ? [text(""), ...args] : args;
  const handler = handlers.at(held.library.isHandlerLast ? -1 : 0);
  if (!delegate(held, handler, call) && path?.type !== "list") held.router.add(methods, path, handler, call);
}

/** `[METHOD ][HOST]/[PATH]`, as `net/http` and chi take it. */
function handle(held: Held, call: Call): void {
  for (const pattern of optionsOf(call.args[0] ?? UNKNOWN)) {
    const [start, ...rest] = pattern.type === "text" ? pattern.parts : [];
    const [, method = "ANY", path] = typeof start === "string" && /^(?:(\w+)\s+)?[^/]*(.*)/s.exec(start) || [];
    add(held, [method.toUpperCase()], [path === undefined ? pattern : fromParts([path, ...rest]), call.args[1]], call);
  }
}

const anyMethod: Ability = (held, call) => add(held, ["ANY"], call.args, call);
const methodFirst: Ability = (held, call) => add(held, methodsIn(call.args[0], "ANY"), call.args.slice(1), call);

function group(held: Held, call: Call, prefix: Value = call.args[0]): Value {
  return routerValue({ ...held, router: held.router.group(prefix, call) });
}

/** `Route("/items", func(r chi.Router) {…})`, or the same with no prefix. */
function nested(held: Held, call: Call): Value {
  const [prefix, declare] = call.args.length > 1 ? call.args : [text(""), call.args[0]];
  const inner = group(held, call, prefix);
  call.evaluator.call(declare, [inner], call);
  return inner;
}

function mountUnder(held: Held, call: Call): void {
  if (!delegate(held, call.args[1], call, call.args[0])) held.router.leaveToLibrary(call.args[0], call);
}

/** gorilla/mux builds a route in steps, in any order, so it is added once all have been made. */
function gorillaRoute(held: Held, first: string, firstCall: Call): Value {
  let { methods, isChain } = held;
  let isServed = true;
  let [path, handler]: [Value, Value | undefined] = [text(""), undefined];
  const step = (name: string, call: Call): Value => {
    if (name === "Subrouter") return group({ ...held, methods, isChain }, call, path);
    if (name === "BuildOnly") isServed = false;
    if (name === "Methods") methods = list(call.args);
    if (name.startsWith("Handle")) handler = call.args.at(-1);
    if (/^(Path|PathPrefix|Handle|HandleFunc)$/.test(name)) {
      path = concat([path, call.args[0] ?? UNKNOWN]);
      isChain = name !== "PathPrefix";
    }
    return builder;
  };
  const builder: Native = { type: "native", get: (name) => native((call) => step(name, call)) };
  firstCall.evaluator.calls.noteEffect(true);
  held.collector.atEnd(() => {
    if (!isServed || !handler || delegate(held, handler, firstCall)) return;
    held.router.add(methodsIn(methods, "ANY"), concat([path, text(isChain ? "" : "/*")]), handler, firstCall);
  });
  return step(first, firstCall);
}

const GORILLA_STARTS: [string, Ability][] =
  "Handle HandleFunc Path PathPrefix Methods NewRoute Host Name Schemes Headers Queries MatcherFunc".split(" ")
    .map((name) => [name, (held, call) => gorillaRoute(held, name, call)]);

/** In gin, echo and httprouter, the name of a `:parameter` or a `*wildcard` reaches to the next slash. */
const wholeSegments: PathSyntax = (path) =>
  path.replace(/(?<!\\):([^/\uE000]+)/g, "{$1}").replace(/\*(\w*)/g, (_, name) => `{*${name || "path"}}`)
    .replaceAll("\\:", ":");

/** Fiber's `:id<int>?` has a constraint and may be absent, and its `+` is a wildcard too. */
const fiberSyntax: PathSyntax = (path) =>
  path.replace(
    /\\(.)|:(\w+)(?:<.*?>(?![^<]*>))?(\??)|[*+]/g,
    (_, escaped?: string, name?: string, optional = "") => escaped ?? (name ? `{${optional}${name}}` : "{*path}"),
  );

const NET_HTTP: Library = {
  name: "net/http",
  // A pattern that ends in a slash serves all below it.
  syntax: (path) => braces(path) + (path.endsWith("/") ? "{*}" : ""),
  apps: ["NewServeMux", "ServeMux"],
  abilities: { Handle: handle, HandleFunc: handle },
};

/** By import path, without a major version. */
export const ROUTERS: Record<string, Library> = {
  "github.com/go-chi/chi": {
    name: "chi",
    syntax: braces,
    hasBareRoot: true,
    passesRest: true,
    apps: ["NewRouter", "NewMux", "Mux"],
    parts: ["Router"],
    abilities: {
      ...NET_HTTP.abilities,
      Method: methodFirst,
      MethodFunc: methodFirst,
      Route: nested,
      Group: nested,
      Mount: mountUnder,
    },
  },
  "github.com/gin-gonic/gin": {
    name: "gin",
    syntax: wholeSegments,
    isHandlerLast: true,
    apps: ["New", "Default", "Engine"],
    parts: ["RouterGroup", "IRouter", "IRoutes"],
    abilities: { Group: group, Any: anyMethod, Handle: methodFirst, Match: methodFirst },
  },
  "github.com/labstack/echo": {
    name: "echo",
    concatenates: true,
    syntax: wholeSegments,
    apps: ["New", "NewWithConfig", "Echo"],
    parts: ["Group"],
    abilities: {
      Group: group,
      Any: anyMethod,
      Add: methodFirst,
      Match: methodFirst,
      AddRoute(held, call): void {
        const [method, ...args] = fieldsOf(call.args[0], call, "Method", "Path", "Handler");
        add(held, methodsIn(method, "ANY"), args, call);
      },
    },
  },
  "github.com/gofiber/fiber": {
    name: "Fiber",
    syntax: fiberSyntax,
    hasBareRoot: true,
    passesRest: true,
    isHandlerLast: true,
    apps: ["New", "NewWithCustomCtx", "App"],
    parts: ["Router", "Group"],
    abilities: {
      Group: group,
      // In a chain, it adds middleware.
      All: (held, call) => held.isChain ? undefined : anyMethod(held, call),
      Add: methodFirst,
      Route: nested,
      RouteChain: (held, call) => group({ ...held, isChain: true }, call),
      Mount: mountUnder,
      // It takes middleware, or another app with or without a prefix.
      Use({ router }, call): void {
        const prefix = call.args.slice(0, -1).find(({ type }) => type !== "function");
        router.mount(routersIn(call.args.at(-1)), prefix, call);
      },
    },
  },
  "github.com/gorilla/mux": {
    name: "gorilla/mux",
    syntax: braces,
    apps: ["NewRouter"],
    parts: ["Router"],
    abilities: { ...Object.fromEntries(GORILLA_STARTS), Get: () => UNKNOWN },
  },
  "github.com/julienschmidt/httprouter": {
    name: "httprouter",
    syntax: wholeSegments,
    apps: ["New", "Router"],
    abilities: { Handle: methodFirst, Handler: methodFirst, HandlerFunc: methodFirst },
  },
  "github.com/grpc-ecosystem/grpc-gateway/runtime": {
    name: "gRPC-Gateway",
    syntax: gatewaySyntax,
    apps: ["NewServeMux", "ServeMux"],
    abilities: { HandlePath: methodFirst },
  },
};

function routerValue(held: Held): Native {
  const { router, library: { abilities } } = held;
  const method = (key: string, call: Call): Value => {
    call.evaluator.calls.handOver(call.args);
    if (Object.hasOwn(abilities, key)) return abilities[key](held, call) ?? self;
    // A request's context has a `Get` too.
    if (/^(New|Acquire)(Context|Ctx)$/.test(key)) return UNKNOWN;
    if (VERB.test(key)) add(held, [key.toUpperCase()], call.args, call);
    return self;
  };
  const self: Native = {
    type: "native",
    model: router,
    get: (key) => key === "RouterGroup" ? self : native((call) => method(key, call)),
  };
  return self;
}

export function routerLibraries(collector: Collector): Models {
  const makers = Object.entries({ ...ROUTERS, "net/http": NET_HTTP }).flatMap(([path, library]) =>
    [...library.apps, ...library.parts ?? []].map((name) => {
      const standing = library.apps.includes(name) ? "app" : "part";
      const present = (router: Router): Value => routerValue({ router, library, collector });
      return [`import:${path}.${name}`, collector.routerMaker(library, standing, present)];
    })
  );
  const muxValue = (router: Router): Native => routerValue({ router, library: NET_HTTP, collector });
  const defaultMux = muxValue(collector.router(NET_HTTP, "app"));
  return {
    ...Object.fromEntries(makers),
    "import:net/http.DefaultServeMux": defaultMux,
    "import:net/http.Handle": defaultMux.get?.("Handle") ?? UNKNOWN,
    "import:net/http.HandleFunc": defaultMux.get?.("HandleFunc") ?? UNKNOWN,
    "import:net/http.HandlerFunc": IDENTITY,
    "import:net/http.StripPrefix": native((call) => {
      const [prefix, handler = UNKNOWN] = call.args;
      const children = routersBehind(handler, call);
      if (children.length === 0) return handler;
      const stripped = collector.router(NET_HTTP, "app");
      stripped.mount(children, prefix, call, { syntax: braces, strips: true });
      return muxValue(stripped);
    }),
  };
}
