import { alike, fieldsOf, IDENTITY, type Models, namespace } from "../../evaluator/builtins.ts";
import { itemsOf, optionsOf } from "../../evaluator/options.ts";
import { stringOf, text } from "../../evaluator/strings.ts";
import { type Call, isVague, list, type Native, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { colons, type PathSyntax } from "../../http/patterns.ts";
import { methodNamed } from "../../http/reader.ts";
import { methodsIn, type Router, routersIn, type Standing } from "../../http/router.ts";

/** What a framework's routers can do beside `get`, `post` and the like. `self` is the router as the program has it. */
export type Abilities = Record<string, (router: Router, call: Call, self: Native) => Value | void>;

const LIKE_EXPRESS = { syntax: colons, hasBareRoot: true } as const;

function isPath(value: Value | undefined): boolean {
  return itemsOf(value).some(({ type }) => type === "text" || type === "regex");
}

/** Whether an argument that could not be worked out stands for a path, and not for middleware. */
function isUnknownPath(value: Value | undefined): boolean {
  if (!isVague(value)) return false;
  const name = [value.name, ...value.type === "external" ? value.args?.map(stringOf) ?? [] : []].join("");
  return (value.type === "unknown" && value.source === "setting") ||
    /(prefix|path|base|root|url|route)\W*$/i.test(name);
}

function verbOf(name: string, { framework }: Router): string | undefined {
  if (name === "query" && framework.name === "Hono") return "QUERY";
  return name === "all" ? "ANY" : name === "ws" ? "GET" : methodNamed(name === "del" ? "delete" : name);
}

/** A router as a program sees it. Its methods give it back, so that they chain. A route with no path takes `lastPath`. */
export function routerValue(router: Router, abilities: Abilities, lastPath?: Value, whole: object = router): Native {
  const self: Native = {
    type: "native",
    model: whole,
    get(key): Value | undefined {
      const verb = verbOf(key, router);
      if (key === "default" || key === "then") return undefined;
      // Hono's `app.fetch` is the whole app as one handler.
      if (key === "fetch") return { ...native(() => UNKNOWN), model: whole };
      return native((call) => {
        const { args, evaluator } = call;
        evaluator.calls.handOver(args);
        if (Object.hasOwn(abilities, key)) return abilities[key](router, call, self) ?? self;
        // A route has a handler. With a name alone, Express's `get` reads a setting.
        if (!verb || (args.length <= 1 && args.every(isPath))) return verb ? UNKNOWN : self;
        // Koa's router takes a name before the path.
        const first = args.length > 2 && isPath(args[1]) ? args[1] : args[0];
        const isMiddleware = lastPath && !isUnknownPath(first) &&
          (first.type === "external" || stringOf(lastPath) === "");
        const path = isPath(first) || (args.length > 1 && isVague(first) && !isMiddleware)
          ? first
          : lastPath ?? text("");
        // In `route("/a").all(signedIn).get(read)`, what comes first for every method is middleware.
        const last = path === lastPath ? router.routes.at(-1) : undefined;
        if (last?.method === "ANY" && router.patternsOf(path).includes(last.pattern)) router.routes.pop();
        router.add([verb], path, args.at(-1), call);
        return routerValue(router, abilities, path, whole);
      });
    },
  };
  return self;
}

/** A function that makes routers, and the type of those. */
export function routerMaker(collector: Collector, name: string, abilities: Abilities, standing: Standing): Native {
  return collector.routerMaker({ ...LIKE_EXPRESS, name }, standing, (router, making) => {
    const options = making?.args[0];
    if (options?.type === "object") router.prefixes = router.patternsOf(options.fields.read("prefix"));
    return routerValue(router, abilities);
  });
}

function mountAll(router: Router, call: Call): void {
  const [first, ...rest] = call.args;
  const hasPrefix = isPath(first) ||
    (rest.length > 0 && (isUnknownPath(first) || (first.type === "unknown" && first.source !== undefined)));
  router.mount(call.args.flatMap(routersIn), hasPrefix ? first : undefined, call);
}

const EXPRESS: Abilities = {
  use: mountAll,
  route: (router, call) => routerValue(router.group(call.args[0], call), EXPRESS, text("")),
};

/** A Koa router serves once it is made into middleware, also where the app that takes it is out of sight. */
function serve(router: Router): void {
  router.standing = "app";
}

const KOA: Abilities = {
  use: mountAll,
  routes: serve,
  middleware: serve,
  register: (router, call) => router.add(methodsIn(call.args[1], "ANY"), call.args[0], call.args[2], call),
  prefix(router, { args }): void {
    router.prefixes = router.patternsOf(args[0]);
  },
};

/** OpenAPI has a parameter in braces, and Hono's own syntax works there too. */
const openApiPath: PathSyntax = (path) => colons(path.replace(/\{(\w+)\}/g, ":$1"));

const HONO: Abilities = {
  route: mountAll,
  use: (router, { args: [path] }, self) => isPath(path) ? routerValue(router, HONO, path, self.model) : self,
  mount(router, call): void {
    if (routersIn(call.args[1]).length > 0) mountAll(router, call);
    else router.leaveToLibrary(call.args[0], call);
  },
  on: (router, call) => router.add(methodsIn(call.args[0], "ANY"), call.args[1], call.args.at(-1), call),
  // What it gives shares its routes with the app, so mounting either mounts both.
  basePath: (router, call, self) => routerValue(router.group(call.args[0], call), HONO, undefined, self.model),
  openapi(router, call): void {
    for (const route of optionsOf(call.args[0] ?? UNKNOWN)) {
      const [method, path] = fieldsOf(route, call, "method", "path");
      router.add(methodsIn(method, "ANY"), path, call.args[1], call, openApiPath);
    }
  },
};

/** Express, and the frameworks whose routers are used in the same way. */
export function routerLibraries(collector: Collector): Models {
  const maker = routerMaker.bind(undefined, collector);
  const [app, router] = [maker("Express", EXPRESS, "app"), maker("Express", EXPRESS, "part")];
  const [hono, koaRouter] = [maker("Hono", HONO, "app"), maker("Koa", KOA, "part")];
  return {
    "import:express": namespace({ Router: router, IRouter: router, Express: app, Application: app }, app),
    "import:express-promise-router": router,
    ...alike(hono, "hono.Hono", "hono/tiny.Hono", "hono/quick.Hono", "@hono/zod-openapi.OpenAPIHono"),
    "import:hono/factory.createFactory": native(() =>
      namespace({ createApp: hono, createHandlers: native(({ args }) => list(args)) })
    ),
    "import:@hono/zod-openapi.createRoute": IDENTITY,
    "import:koa": maker("Koa", KOA, "app"),
    "import:koa-mount": native((call) => {
      const outer = collector.router({ ...LIKE_EXPRESS, name: "Koa" }, "app");
      mountAll(outer, call);
      return routerValue(outer, KOA);
    }),
    ...alike(namespace({ Router: koaRouter }, koaRouter), "koa-router", "@koa/router"),
  };
}
