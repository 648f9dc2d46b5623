import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { object } from "../../evaluator/scope.ts";
import { namespace } from "../../evaluator/builtins.ts";
import { concat, isTruthy, optionsOf } from "../../evaluator/options.ts";
import { keyOf, stringOf, text } from "../../evaluator/strings.ts";
import { type Call, type Native, native, NOTHING, UNKNOWN, type Value } from "../../evaluator/values.ts";
import { type Collector, methodsIn } from "../../http/collector.ts";
import type { Router, Standing } from "../../http/router.ts";
import { repoPathOf } from "../evaluator/repo_path.ts";
import { type Abilities, routerMaker, routerValue } from "./routers.ts";
import { fieldsOf, type Models } from "./models.ts";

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
      const [method, url, path, handler] = fieldsOf(route, call, "method", "url", "path", "handler");
      router.add(methodsIn(method, "ANY"), url.type === "constant" ? path : url, handler, call);
    }
  },
};

const AUTOLOAD_OPTIONS = ["dir", "options", "dirNameRoutePrefix", "routeParams"];
const AUTO_HOOKS = /\/[_.]?auto_?hooks\.\w+$/i;

/** `@fastify/autoload` registers each file below a folder, under the names of the folders between. */
function autoload(collector: Collector, call: Call): Value {
  const { args: [app = UNKNOWN, config], evaluator } = call;
  const [dir, options, hasFolderPrefix, hasParameters] = fieldsOf(config, call, ...AUTOLOAD_OPTIONS);
  const folder = repoPathOf(stringOf(dir) ?? "");
  const files = collector.sources.files.filter((file) => folder && isWithin(file, folder));
  // An index stands for all the files beside it.
  const isIndex = (file: string): boolean => /^index\.\w+$/.test(nameOf(file));
  const indexed = new Set(files.filter(isIndex).map(parentOf));
  const start = evaluator.member(options, "prefix");
  for (const file of files.filter((one) => isIndex(one) || !(indexed.has(parentOf(one)) || AUTO_HOOKS.test(one)))) {
    const [override, own] = ["prefixOverride", "autoPrefix"].map((name) => stringOf(evaluator.exported(file, name)));
    const path = own ?? (keyOf(hasFolderPrefix) === "false" ? "" : parentOf(file).slice(folder?.length));
    const end = text(isTruthy(hasParameters) ? path.replace(/__|(?<=\/)_/g, ":") : path);
    const prefix = override === undefined ? concat(start.type === "text" ? [start, end] : [end]) : text(override);
    evaluator.call(evaluator.member(app, "register"), [{ type: "module", file }, object([["prefix", prefix]])], call);
  }
  return NOTHING;
}

export function fastifyLibraries(collector: Collector): Models {
  const maker = (standing: Standing): Native => routerMaker(collector, "Fastify", FASTIFY, standing);
  const loader = native((call) => autoload(collector, call));
  const shared = native(({ args: [plugin = UNKNOWN, options], evaluator }) =>
    plugin.type === "function" && !isTruthy(evaluator.member(options, "encapsulate"))
      ? { ...plugin, tags: [SHARED] }
      : plugin
  );
  return {
    "import:fastify": namespace({ fastify: maker("app"), FastifyInstance: maker("part") }, maker("app")),
    "import:fastify-plugin": namespace({ fastifyPlugin: shared }, shared),
    "import:@fastify/autoload": namespace({ fastifyAutoload: loader }, loader),
  };
}
