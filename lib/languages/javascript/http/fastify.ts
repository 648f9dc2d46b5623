import { isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import { object } from "../../evaluator/scope.ts";
import { fieldsOf, merged, type Models, namespace } from "../../evaluator/builtins.ts";
import { isTruthy, mapTexts, optionsOf } from "../../evaluator/options.ts";
import { joinWithSlashes } from "../../evaluator/string_functions.ts";
import { keyOf, mapLiterals, stringOf, text, withHoles } from "../../evaluator/strings.ts";
import { type Call, isNothing, type Native, native, NOTHING, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { methodsIn, type Router, type Standing } from "../../http/router.ts";
import { safePattern } from "../../patterns.ts";
import { repoPathOf } from "../evaluator/repo_path.ts";
import { type Abilities, routerMaker, routerValue } from "./routers.ts";

/** Marks a plugin that `fastify-plugin` has wrapped. It shares its parent's routes, and a prefix does not apply. */
const SHARED = Symbol("shared");

function register(router: Router, call: Call): void {
  const [plugin = UNKNOWN, options = object()] = call.args;
  for (const one of optionsOf(plugin.type === "module" ? call.evaluator.member(plugin, "default") : plugin)) {
    const isShared = one.type === "function" && one.tags.includes(SHARED);
    const inner = isShared ? router : router.group(call.evaluator.member(options, "prefix"), call);
    call.evaluator.call(one, [routerValue(inner, FASTIFY), options, UNKNOWN], call);
  }
}

const FASTIFY: Abilities = {
  register,
  route(router, call): void {
    for (const route of optionsOf(call.args[0] ?? UNKNOWN)) {
      const [method, url, path, handler] = fieldsOf(route, call, "method", "url", "path", "handler");
      router.add(methodsIn(method, "ANY"), url.type === "constant" ? path : url, handler, call);
    }
  },
};

const AUTO_HOOKS = /\/[_.]?auto_?hooks\.\w+$/i;

/** Whether one of autoload's filters, which is a string, a pattern or a function, is known to fit a path. */
function fits(filter: Value, path: string, call: Call): boolean | undefined {
  if (filter.type === "function") return isTruthy(call.evaluator.call(filter, [text(path)], call));
  if (filter.type === "regex") return safePattern(filter.source, filter.flags, path.length)?.test(path);
  return filter.type === "text" ? path.includes(withHoles(filter)) : undefined;
}

/** `@fastify/autoload` registers each file below a folder, under the names of the folders between. */
function autoload(collector: Collector, call: Call): Value {
  const { args: [app = UNKNOWN, config], evaluator } = call;
  const option = (key: string): Value => evaluator.member(config, key);
  const folder = repoPathOf(stringOf(option("dir")) ?? "");
  const files = collector.sources.files.filter((file) => folder && isWithin(file, folder));
  // An index stands for all the files beside it.
  const isIndex = (file: string): boolean => /^index\.\w+$/.test(nameOf(file));
  const indexed = new Set(files.filter(isIndex).map(parentOf));
  for (const file of files.filter((one) => isIndex(one) || !(indexed.has(parentOf(one)) || AUTO_HOOKS.test(one)))) {
    const [path, plugin] = [file.slice(folder?.length), evaluator.exported(file, "default") ?? UNKNOWN];
    const own = (key: string): Value => evaluator.exported(file, key) ?? NOTHING;
    const isLeftOut = keyOf(own("autoload")) === "false" || fits(option("matchFilter"), path, call) === false ||
      fits(option("ignoreFilter"), path, call) || path.split("/").length - 2 > Number(keyOf(option("maxDepth"))) ||
      [path.slice(1), ...path.split("/")].some((part) => fits(option("ignorePattern"), part, call));
    if (isLeftOut) continue;
    const naming = option("dirNameRoutePrefix");
    const folders = keyOf(naming) === "false" ? "" : parentOf(file).slice(folder?.length);
    const above = naming.type === "function" && folders ? UNKNOWN : text(folders);
    const last = own("autoPrefix");
    const ends = last.type !== "text" ? [above] : isTruthy(option("appendAutoPrefix")) ? [above, last] : [last];
    const options = merged([own("autoConfig"), option("options")].filter(({ type }) => type === "object"));
    const start = [options.fields.read("prefix") ?? NOTHING].filter((one) => !isNothing(one));
    const whole = own("prefixOverride").type === "text" ? own("prefixOverride") : joinWithSlashes([...start, ...ends]);
    const spell = (part: string): string =>
      isTruthy(option("routeParams")) ? part.replace(/__|(?<=^|\/)_/g, ":") : part;
    options.fields.set("prefix", mapTexts(whole, (one) => mapLiterals(one, spell)));
    evaluator.call(evaluator.member(app, "register"), [pluginOf(plugin), options], call);
  }
  return NOTHING;
}

/** A file may export a route's options in place of a plugin. */
function pluginOf(exported: Value): Value {
  if (exported.type !== "object" || !exported.fields.has("method")) return exported;
  return native((call) => call.evaluator.call(call.evaluator.member(call.args[0], "route"), [exported], call));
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
