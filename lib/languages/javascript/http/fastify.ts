import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { namespace } from "../../evaluator/builtins.ts";
import { object } from "../../evaluator/scope.ts";
import {
  type Call,
  concat,
  type Native,
  native,
  NOTHING,
  optionsOf,
  stringOf,
  text,
  UNKNOWN,
  type Value,
} from "../../evaluator/values.ts";
import { type Collector, methodsIn } from "../../http/collector.ts";
import { colons } from "../../http/patterns.ts";
import type { Router } from "../../http/router.ts";
import { repoPathOf } from "../evaluator/repo_path.ts";
import { type Abilities, routerMaker, routerValue } from "./routers.ts";

/** Marks a plugin that `fastify-plugin` has wrapped. It shares its parent's routes, and a prefix does not apply. */
const SHARED = Symbol("shared");

function register(router: Router, plugin: Value, options: Value, call: Call): void {
  for (const one of optionsOf(plugin.type === "module" ? call.evaluator.member(plugin, "default") : plugin)) {
    const isShared = one.type === "function" && one.tags.includes(SHARED);
    const inner = isShared ? router : router.group(call.evaluator.member(options, "prefix"), call);
    call.evaluator.call(one, [routerValue(inner, FASTIFY), options, UNKNOWN], call);
  }
}

const FASTIFY: Abilities = {
  register: (router, call) => register(router, call.args[0] ?? UNKNOWN, call.args[1] ?? object(), call),
  route(router, call): void {
    for (const route of optionsOf(call.args[0] ?? UNKNOWN)) {
      const [method, url, path, handler] = ["method", "url", "path", "handler"].map((key) =>
        call.evaluator.member(route, key)
      );
      router.add(methodsIn(method, "ANY"), url.type === "constant" ? path : url, handler, call);
    }
  },
};

/** `@fastify/autoload` registers each file below a folder, under the names of the folders between. */
function autoload(collector: Collector, call: Call): Value {
  const { args: [app = UNKNOWN, config], evaluator } = call;
  const folder = repoPathOf(stringOf(evaluator.member(config, "dir")) ?? "");
  const files = collector.sources.files.filter((file) => folder && isWithin(file, folder));
  const indexed = new Set(files.filter((file) => nameOf(file).startsWith("index.")).map(parentOf));
  const start = evaluator.member(evaluator.member(config, "options"), "prefix");
  const flag = (key: string): unknown => {
    const value = evaluator.member(config, key);
    return value.type === "constant" ? value.value : undefined;
  };
  for (const file of files) {
    if (/^(\.|autohooks\.)/.test(nameOf(file)) || (indexed.has(parentOf(file)) && !nameOf(file).startsWith("index."))) {
      continue;
    }
    const between = flag("dirNameRoutePrefix") === false ? "" : parentOf(file).slice(folder?.length);
    const own = stringOf(evaluator.exported(file, "autoPrefix")) ??
      (flag("routeParams") ? between.replaceAll("/_", "/:") : between);
    const prefix = concat([start.type === "text" ? start : text(""), text(own)]);
    evaluator.call(evaluator.member(app, "register"), [{ type: "module", file }, object([["prefix", prefix]])], call);
  }
  return NOTHING;
}

export function fastifyLibraries(collector: Collector): Record<string, Value> {
  const framework = { name: "Fastify", syntax: colons };
  const app = routerMaker(collector, framework, FASTIFY, "app");
  const loader: Native = native((call) => autoload(collector, call));
  const shared = native(({ args: [plugin = UNKNOWN] }) =>
    plugin.type === "function" ? { ...plugin, tags: [SHARED] } : plugin
  );
  return {
    "import:fastify": namespace(
      { fastify: app, FastifyInstance: routerMaker(collector, framework, FASTIFY, "part") },
      app,
    ),
    "import:fastify-plugin": namespace({ fastifyPlugin: shared }, shared),
    "import:@fastify/autoload": namespace({ fastifyAutoload: loader }, loader),
  };
}
