import { argument, namespace } from "../../evaluator/builtins.ts";
import { inherited } from "../../evaluator/classes.ts";
import {
  type Call,
  isNothing,
  list,
  type Native,
  native,
  NOTHING,
  text,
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

/** A class serves the methods that it has a function for, and a function those that are listed. */
function addView(
  router: Router,
  path: Value | undefined,
  view: Value | undefined,
  methods: Value | undefined,
  call: Call,
): void {
  const own = view?.type === "class"
    ? METHODS.flatMap((method) => {
      const handler = inherited(view, method.toLowerCase(), call.evaluator);
      return handler ? [{ method, handler }] : [];
    })
    : [];
  const listed = methodsIn(methods, "GET");
  if (own.length === 0) router.add(listed, path, view, call);
  for (const { method, handler } of own) {
    if (isNothing(methods) || listed.includes(method)) router.add([method], path, handler, call);
  }
}

function pathIn(call: Call): Value | undefined {
  return argument(call, 0, "path") ?? call.named.get("rule");
}

/** A decorator that declares the function below it. The route's place is the decorator's. */
function decorator(router: Router, call: Call, path: Value | undefined, methods: Value | undefined): Value {
  call.evaluator.calls.noteEffect(true);
  return native(({ args: [view = UNKNOWN] }) => {
    addView(router, path, view, methods, call);
    return view;
  });
}

function mount(
  router: Router,
  child: Value | undefined,
  prefix: Value | undefined,
  call: Call,
  replaces = false,
): void {
  const children = routersIn(child);
  router.mount(children, prefix, call, { replaces: replaces && !isNothing(prefix) });
  if (child?.type === "external" && !isNothing(prefix) && !/Static/.test(child.name)) {
    router.leaveToLibrary(prefix, call);
  }
}

/** The methods of every framework's routers, whose names do not clash. */
const ABILITIES: Record<string, (router: Router, call: Call) => Value | void> = {
  // Flask-RESTX takes several paths.
  route: (router, call) =>
    decorator(router, call, call.args[1]?.type === "text" ? list(call.args) : pathIn(call), call.named.get("methods")),
  websocket: (router, call) => decorator(router, call, pathIn(call), undefined),
  api_route: (router, call) => decorator(router, call, pathIn(call), call.named.get("methods")),
  api_operation: (router, call) => decorator(router, call, argument(call, 1, "path"), call.args[0]),
  add_api_route: (router, call) =>
    addView(router, pathIn(call), argument(call, 1, "endpoint"), call.named.get("methods"), call),
  add_route: (router, call) =>
    addView(router, pathIn(call), argument(call, 1, "route"), argument(call, 2, "methods"), call),
  add_url_rule(router, call): void {
    const view = argument(call, 2, "view_func");
    if (view) addView(router, pathIn(call), view, call.named.get("methods"), call);
  },
  add_resource(router, call): void {
    for (const path of call.args.slice(1)) addView(router, path, call.args[0], call.named.get("methods"), call);
  },
  include_router: (router, call) => mount(router, argument(call, 0, "router"), call.named.get("prefix"), call),
  mount: (router, call) => mount(router, argument(call, 1, "app"), pathIn(call), call),
  add_router: (router, call) =>
    mount(router, importedByName(argument(call, 1, "router"), call), argument(call, 0, "prefix"), call),
  register_blueprint: (router, call) => mount(router, call.args[0], call.named.get("url_prefix"), call, true),
  add_namespace: (router, call) => mount(router, call.args[0], argument(call, 1, "path"), call, true),
  namespace: (router, call) => routerValue(router.group(call.named.get("path") ?? call.args[0], call)),
  init_app(router, call): void {
    for (const app of routersIn(call.args[0])) app.mount([router], undefined, call);
  },
};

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
  const maker = (
    framework: Framework,
    standing: Standing,
    prefixOf: (call: Call) => Value | undefined = () => undefined,
  ): Native =>
    collector.routerMaker(framework, standing, (router, call) => {
      if (call) {
        router.prefixes = router.patternsOf(prefixOf(call));
        router.mount(routersIn(call.named.get("routes")), undefined, call);
        for (const app of routersIn(argument(call, 0, "app"))) app.mount([router], undefined, call);
      }
      return routerValue(router);
    });
  const named = (name: string) => (call: Call): Value | undefined => call.named.get(name);
  const [fastapi, apiRouter] = [maker(FASTAPI, "app"), maker(FASTAPI, "part", named("prefix"))];
  const [flask, blueprint, api] = [
    maker(FLASK, "app"),
    maker(FLASK, "part", named("url_prefix")),
    maker(FLASK, "part", named("prefix")),
  ];
  const starlettePart = (fill: (router: Router, call: Call) => void): Native =>
    native((call) => {
      const router = collector.router(STARLETTE, "part");
      fill(router, call);
      return routerValue(router);
    });
  const route = starlettePart((router, call) =>
    addView(router, pathIn(call), argument(call, 1, "endpoint"), call.named.get("methods"), call)
  );
  return {
    "import:fastapi.FastAPI": fastapi,
    "import:fastapi.APIRouter": apiRouter,
    "import:fastapi.routing.APIRouter": apiRouter,
    "import:starlette.applications.Starlette": maker(STARLETTE, "app"),
    "import:starlette.routing.Router": maker(STARLETTE, "part"),
    "import:starlette.routing.Route": route,
    "import:starlette.routing.WebSocketRoute": route,
    "import:starlette.routing.Mount": starlettePart((router, call) =>
      mount(router, argument(call, 1, "app") ?? call.named.get("routes"), pathIn(call), call)
    ),
    "import:flask.Flask": flask,
    "import:flask.Blueprint": blueprint,
    "import:flask.blueprints.Blueprint": blueprint,
    "import:apiflask.APIFlask": flask,
    "import:apiflask.APIBlueprint": blueprint,
    "import:quart.Quart": flask,
    "import:quart.Blueprint": blueprint,
    "import:flask_restful.Api": api,
    "import:flask_smorest": namespace({ Api: api, Blueprint: blueprint }),
    "import:flask_restx.Api": api,
    "import:flask_restx.Namespace": maker(FLASK, "part", (call) => call.named.get("path") ?? call.args[0]),
    "import:ninja.NinjaAPI": maker(NINJA, "part"),
    "import:ninja.Router": maker(NINJA, "part"),
  };
}
