import { inherited, lineageOf } from "../../evaluator/classes.ts";
import { alike, argument, type Models, namespace } from "../../evaluator/builtins.ts";
import { entriesOf } from "../../evaluator/members.ts";
import { flatten, optionsOf } from "../../evaluator/options.ts";
import { stringOf, text } from "../../evaluator/strings.ts";
import { isNothing, list, native, NOTHING, UNKNOWN } from "../../evaluator/values.ts";
import type { Call, Native, Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { angles, braces } from "../../http/patterns.ts";
import { methodNamed, METHODS } from "../../http/reader.ts";
import { type Framework, methodsIn, type Router, routersIn, type Standing } from "../../http/router.ts";

const FASTAPI: Framework = { name: "FastAPI", syntax: braces };
const STARLETTE: Framework = { name: "Starlette", syntax: braces };
const FLASK: Framework = { name: "Flask", syntax: angles };
const NINJA: Framework = {
  name: "Django Ninja",
  syntax: (path) => braces(path.replace(/\{(\w+):(\w+)\}/g, "{$2:$1}")),
};

type Ability = (router: Router, call: Call) => Value | void;

/** A class serves the methods that it has a function for, and a function those that are listed. */
function addView(router: Router, call: Call, path?: Value, view?: Value, given?: Value): void {
  // Both are missing where a subclass passes on `**kwargs`.
  if (!view && path?.type !== "text") return;
  const member = (name: string): Value | undefined =>
    view?.type === "class" ? inherited(view, name, call.evaluator) : undefined;
  const label = view?.type === "function" ? view.labels?.get("methods") : undefined;
  const methods = isNothing(given) ? label ?? member("methods") : given;
  const [listed, own] = [methodsIn(methods, "GET"), METHODS.filter((method) => member(method.toLowerCase()))];
  if (own.length === 0) router.add(listed, path, view, call);
  for (const method of own) {
    if (isNothing(methods) || listed.includes(method)) router.add([method], path, member(method.toLowerCase()), call);
  }
}

function pathIn(call: Call, at = 0): Value | undefined {
  return argument(call, at, "path") ?? call.named.get("rule");
}

/** A decorator that declares the function below it. The route's place is the decorator's. */
function decorator(router: Router, call: Call, path?: Value, methods?: Value): Value {
  call.evaluator.calls.noteEffect(true);
  return native(({ args: [view = UNKNOWN] }) => {
    addView(router, call, path, view, methods);
    return view;
  });
}

/** A function that takes a path first, and a view and its methods at some places. */
function adder(viewName: string, viewAt = 1, methodsAt = Infinity): Ability {
  return (router, call) =>
    addView(router, call, pathIn(call), argument(call, viewAt, viewName), argument(call, methodsAt, "methods"));
}

/** Starlette takes an object for an app, which is given every method. */
const addRoute: Ability = (router, call) => {
  const view = argument(call, 1, "endpoint") ?? call.named.get("route");
  const methods = argument(call, 2, "methods") ?? (view?.type === "object" ? text("ANY") : undefined);
  addView(router, call, pathIn(call), view, methods);
};

/** Flask's REST extensions take several paths, where FastAPI takes a path and its methods. */
const route: Ability = (router, call) =>
  call.args[1]?.type === "text"
    ? decorator(router, call, list(call.args), call.named.get("methods"))
    : decorator(router, call, pathIn(call), argument(call, 1, "methods"));
const socketRoute: Ability = (router, call) => decorator(router, call, pathIn(call));

/** What a value is in a library, or else the library's classes that it derives from. */
export function libraryNamesOf(value: Value | undefined): string[] {
  const type = value?.type === "object" ? value.class : value;
  const all = type?.type === "class" ? lineageOf(type).flatMap(({ bases }) => bases) : [type];
  return all.flatMap((one) => one?.type === "external" ? one.name : []);
}

/** The routers in a value, also behind middleware such as `WSGIMiddleware(app)`. */
function routersBehind(value: Value = NOTHING): Router[] {
  return optionsOf(value).flatMap((one) =>
    one.type === "external" && /Middleware|ProxyFix|ToAsgi/.test(one.name)
      ? routersBehind(one.args?.[0])
      : routersIn(one)
  );
}

function mount(router: Router, call: Call, child?: Value, prefix?: Value, replaces = false): void {
  const children = routersBehind(child);
  router.mount(children, prefix, call, { replaces: replaces && !isNothing(prefix) });
  const isUnread = children.length === 0 && (child?.type === "external" || child?.type === "object");
  if (isUnread && !isNothing(prefix) && !/Static/.test(libraryNamesOf(child).join())) {
    router.leaveToLibrary(prefix, call);
  }
}

const addToRoutes: Ability = (router, call) => mount(router, call, call.args.at(-1));

/** The methods of every framework's routers, whose names do not clash. */
const ABILITIES: Record<string, Ability> = {
  route,
  resource: route,
  api_route: route,
  websocket: socketRoute,
  websocket_route: socketRoute,
  api_operation: (router, call) => decorator(router, call, pathIn(call, 1), argument(call, 0, "methods")),
  add_api_route: adder("endpoint"),
  add_api_websocket_route: adder("endpoint"),
  add_websocket_route: adder("endpoint"),
  add_route: addRoute,
  add: addToRoutes,
  append: addToRoutes,
  extend: addToRoutes,
  insert: addToRoutes,
  add_url_rule: adder("view_func", 2),
  add_api_operation: adder("view_func", 2, 1),
  add_resource: (router, call) =>
    addView(router, call, flatten(call.args.slice(1)), call.args[0], call.named.get("methods")),
  include_router: (router, call) => mount(router, call, argument(call, 0, "router"), call.named.get("prefix")),
  mount(router, call): void {
    const app = argument(call, 1, "app");
    mount(router, call, isNothing(app) ? argument(call, 2, "routes") : app, pathIn(call));
  },
  host: (router, call) => mount(router, call, argument(call, 1, "app")),
  add_router: (router, call) =>
    mount(router, call, importedByName(argument(call, 1, "router"), call), argument(call, 0, "prefix")),
  register_blueprint: (router, call) =>
    mount(router, call, argument(call, 0, "blueprint"), call.named.get("url_prefix"), true),
  add_namespace: (router, call) => mount(router, call, argument(call, 0, "ns"), argument(call, 1, "path"), true),
  namespace: (router, call) => routerValue(router.group(namespacePath(call), call)),
  init_app(router, call): void {
    for (const app of routersIn(argument(call, 0, "app"))) app.mount([router], undefined, call);
  },
};

function namespacePath(call: Call): Value | undefined {
  return argument(call, 2, "path") ?? argument(call, 0, "name");
}

function importedByName(value: Value | undefined, { evaluator, site }: Call): Value | undefined {
  const name = stringOf(value);
  return name ? evaluator.dialect.import(name.replace(/\.(?=\w+$)/, ":"), site.file, evaluator) : value;
}

/** `prefixed` is the part that has the router's own prefix, which FastAPI does not put before Starlette's routes. */
function routerValue(router: Router, prefixed: Router = router): Native {
  const self: Native = {
    type: "native",
    model: router,
    get(key): Value | undefined {
      const verb = key === "trace" ? "TRACE" : methodNamed(key);
      if (verb) return native((call) => decorator(prefixed, call, pathIn(call), text(verb)));
      if (/^(router|urls|url_map|routes|wsgi_app)$/.test(key)) return self;
      if (key === "prefix") return text(prefixed.prefixes[0]);
      const target = /^((add_)?(websocket_)?route|append|extend|insert)$/.test(key) ? router : prefixed;
      return Object.hasOwn(ABILITIES, key) ? native((call) => ABILITIES[key](target, call) ?? NOTHING) : undefined;
    },
    set(key, value): void {
      // FastAPI's routes keep the prefix that they were added under.
      const isEmpty = prefixed.routes.length + prefixed.mounts.length === 0;
      if (key === "url_prefix" || (key === "prefix" && isEmpty)) prefixed.prefixes = router.patternsOf(value);
    },
  };
  return self;
}

export function routerLibraries(collector: Collector): Models {
  const maker = (framework: Framework, standing: Standing, setUp?: Ability): Native =>
    collector.routerMaker(framework, standing, (made, call) => (call && setUp?.(made, call)) ?? routerValue(made));
  const withRoutes = (at: number): Ability => (router, call) => mount(router, call, argument(call, at, "routes"));
  const flaskPart = (prefixOf: (call: Call) => Value | undefined, setUp?: Ability): Native =>
    maker(FLASK, "part", (router, call) => {
      router.prefixes = router.patternsOf(prefixOf(call));
      setUp?.(router, call);
    });
  const restApi = (at: number): Native => flaskPart((call) => argument(call, at, "prefix"), ABILITIES.init_app);
  const [flask, blueprint] = [maker(FLASK, "app"), flaskPart((call) => argument(call, 5, "url_prefix"))];
  const [fastapi, endpoint] = [maker(FASTAPI, "app", withRoutes(Infinity)), maker(FASTAPI, "part", adder("endpoint"))];
  const APIRouter = maker(FASTAPI, "part", (router, call) => {
    const prefixed = collector.router(FASTAPI, "part");
    router.mount([prefixed], undefined, call);
    prefixed.prefixes = router.patternsOf(call.named.get("prefix"));
    mount(router, call, call.named.get("routes"));
    return routerValue(router, prefixed);
  });
  const Mount = maker(STARLETTE, "part", ABILITIES.mount);
  return {
    ...alike(fastapi, "fastapi.FastAPI", "fastapi.applications.FastAPI"),
    "import:fastapi.APIRouter": APIRouter,
    "import:fastapi.routing": namespace({ APIRouter, Mount, APIRoute: endpoint, APIWebSocketRoute: endpoint }),
    "import:starlette.applications.Starlette": maker(STARLETTE, "app", withRoutes(1)),
    "import:starlette.routing": namespace({
      Router: maker(STARLETTE, "part", withRoutes(0)),
      Route: maker(STARLETTE, "part", addRoute),
      WebSocketRoute: maker(STARLETTE, "part", adder("endpoint")),
      Mount,
      Host: maker(STARLETTE, "part", ABILITIES.host),
    }),
    "import:werkzeug.middleware.dispatcher.DispatcherMiddleware": maker(FLASK, "app", (router, call) => {
      mount(router, call, argument(call, 0, "app"));
      for (const [prefix, app] of entriesOf(argument(call, 1, "mounts"))) mount(router, call, app, text(prefix));
    }),
    "import:werkzeug.routing.Rule": maker(FLASK, "part", (router, call) => {
      router.add(methodsIn(argument(call, 3, "methods"), "ANY"), argument(call, 0, "string"), undefined, call);
    }),
    ...alike(flask, "flask.Flask", "apiflask.APIFlask", "quart.Quart"),
    ...alike(blueprint, "flask.Blueprint", "flask.blueprints.Blueprint", "apiflask.APIBlueprint", "quart.Blueprint"),
    "import:flask_restful.Api": restApi(1),
    "import:flask_smorest": namespace({ Api: restApi(Infinity), Blueprint: blueprint }),
    "import:flask_restx.Api": restApi(Infinity),
    "import:flask_restx.Namespace": flaskPart(namespacePath),
    "import:ninja.NinjaAPI": maker(NINJA, "part"),
    "import:ninja.Router": maker(NINJA, "part"),
  };
}
