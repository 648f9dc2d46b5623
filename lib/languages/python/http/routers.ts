import { inherited } from "../../evaluator/classes.ts";
import { argument, namespace } from "../../evaluator/builtins.ts";
import { flatten } from "../../evaluator/options.ts";
import { text } from "../../evaluator/strings.ts";
import {
  type Call,
  isNothing,
  list,
  type Native,
  native,
  NOTHING,
  UNKNOWN,
  type Value,
} from "../../evaluator/values.ts";
import { type Collector, methodsIn } from "../../http/collector.ts";
import { angles, braces } from "../../http/patterns.ts";
import { methodNamed, METHODS } from "../../http/reader.ts";
import { type Framework, type Router, routersIn, type Standing } from "../../http/router.ts";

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
  const member = (name: string): Value | undefined =>
    view?.type === "class" ? inherited(view, name, call.evaluator) : undefined;
  const methods = isNothing(given) ? member("methods") : given;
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
  return (router, call) => {
    const view = argument(call, viewAt, viewName);
    if (view) addView(router, call, pathIn(call), view, argument(call, methodsAt, "methods"));
  };
}

/** Flask's REST extensions take several paths, where FastAPI takes a path and its methods. */
const route: Ability = (router, call) =>
  call.args[1]?.type === "text"
    ? decorator(router, call, list(call.args), call.named.get("methods"))
    : decorator(router, call, pathIn(call), argument(call, 1, "methods"));
const socketRoute: Ability = (router, call) => decorator(router, call, pathIn(call));

function mount(router: Router, call: Call, child?: Value, prefix?: Value, replaces = false): void {
  router.mount(routersIn(child), prefix, call, { replaces: replaces && !isNothing(prefix) });
  if (child?.type === "external" && !isNothing(prefix) && !/Static/.test(child.name)) {
    router.leaveToLibrary(prefix, call);
  }
}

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
  add_route: (router, call) => adder(call.named.has("route") ? "route" : "endpoint", 1, 2)(router, call),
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
  const name = value?.type === "text" ? String(value.parts[0]) : undefined;
  return name ? evaluator.dialect.import(name.replace(/\.(?=\w+$)/, ":"), site.file, evaluator) : value;
}

function routerValue(router: Router): Native {
  const self: Native = {
    type: "native",
    model: router,
    get(key): Value | undefined {
      const verb = methodNamed(key);
      if (verb) return native((call) => decorator(router, call, pathIn(call), text(verb)));
      if (key === "router" || key === "urls" || key === "routes") return self;
      if (key === "prefix") return text(router.prefixes[0]);
      return Object.hasOwn(ABILITIES, key) ? native((call) => ABILITIES[key](router, call) ?? NOTHING) : undefined;
    },
  };
  return self;
}

export function routerLibraries(collector: Collector): Record<string, Value> {
  const maker = (framework: Framework, standing: Standing, setUp?: Ability): Native =>
    collector.routerMaker(framework, standing, (router, call) => {
      if (call) setUp?.(router, call);
      return routerValue(router);
    });
  /** Sets a router up with its own prefix, and with the routes that it is given. */
  const given = (prefixOf?: (call: Call) => Value | undefined, routesAt = Infinity): Ability => (router, call) => {
    router.prefixes = router.patternsOf(prefixOf?.(call));
    mount(router, call, argument(call, routesAt, "routes"));
  };
  const restApi = (prefixAt: number): Native =>
    maker(FLASK, "part", (router, call) => {
      router.prefixes = router.patternsOf(argument(call, prefixAt, "prefix"));
      ABILITIES.init_app(router, call);
    });
  const fastapi = maker(FASTAPI, "app", given());
  const apiRouter = maker(FASTAPI, "part", given(({ named }) => named.get("prefix")));
  const [flask, blueprint] = [maker(FLASK, "app"), maker(FLASK, "part", given(({ named }) => named.get("url_prefix")))];
  const endpoint = maker(STARLETTE, "part", adder("endpoint"));
  return {
    "import:fastapi.FastAPI": fastapi,
    "import:fastapi.applications.FastAPI": fastapi,
    "import:fastapi.APIRouter": apiRouter,
    "import:fastapi.routing.APIRouter": apiRouter,
    "import:starlette.applications.Starlette": maker(STARLETTE, "app", given(undefined, 1)),
    "import:starlette.routing": namespace({
      Router: maker(STARLETTE, "part", given(undefined, 0)),
      Route: endpoint,
      WebSocketRoute: endpoint,
      Mount: maker(STARLETTE, "part", ABILITIES.mount),
      Host: maker(STARLETTE, "part", ABILITIES.host),
    }),
    "import:flask.Flask": flask,
    "import:flask.Blueprint": blueprint,
    "import:flask.blueprints.Blueprint": blueprint,
    "import:apiflask.APIFlask": flask,
    "import:apiflask.APIBlueprint": blueprint,
    "import:quart.Quart": flask,
    "import:quart.Blueprint": blueprint,
    "import:flask_restful.Api": restApi(1),
    "import:flask_smorest": namespace({ Api: restApi(Infinity), Blueprint: blueprint }),
    "import:flask_restx.Api": restApi(Infinity),
    "import:flask_restx.Namespace": maker(FLASK, "part", given(namespacePath)),
    "import:ninja.NinjaAPI": maker(NINJA, "part"),
    "import:ninja.Router": maker(NINJA, "part"),
  };
}
