import { inherited, membersOf } from "../../evaluator/classes.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { alike, argument, IDENTITY, type Models, namespace } from "../../evaluator/builtins.ts";
import { entriesOf } from "../../evaluator/members.ts";
import { concat, flatten, isTruthy, itemsOf, optionsOf } from "../../evaluator/options.ts";
import { stringOf, text } from "../../evaluator/strings.ts";
import { list, native, NOTHING, UNKNOWN } from "../../evaluator/values.ts";
import type { Call, Class, Native, Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { angles, joinPatterns, type PathSyntax, regex } from "../../http/patterns.ts";
import { derivation, HOLE, type Sources } from "../../http/reader.ts";
import { type Framework, methodsIn, type Router, routersIn, type Standing } from "../../http/router.ts";
import { libraryNamesOf } from "./routers.ts";

const DJANGO: Framework = { name: "Django", syntax: angles, concatenates: true };
const REST: Framework = { ...DJANGO, name: "Django REST framework", syntax: (path) => angles(regex(path)) };

const ROOT_URLS = derivation((source) => /^ROOT_URLCONF\s*=\s*["']([\w.]+)["']/m.exec(source)?.[1]);

/** Each settings file, with the module of its URLs. */
function projectsOf(sources: Sources): { settings: string; urls: string }[] {
  return sources.files.flatMap((settings) => {
    const urls = sources.importsOf(settings).some(({ form }) => form === "string")
      ? sources.derived(ROOT_URLS, settings)
      : undefined;
    return urls ? [{ settings, urls }] : [];
  });
}

/** The actions of a view set: each one's method, whether it is about one item, and the base classes that provide it. */
const ACTIONS: [name: string, method: string, isDetail: boolean, providers: RegExp][] = [
  ["list", "GET", false, /ModelViewSet$|List(ModelMixin|\w*APIView)$/],
  ["create", "POST", false, /(?<!ReadOnly)ModelViewSet$|Create(ModelMixin|APIView)$/],
  ["retrieve", "GET", true, /ModelViewSet$|Retrieve(ModelMixin|\w*APIView)$/],
  ["update", "PUT", true, /(?<!ReadOnly)ModelViewSet$|Update(ModelMixin|\w*APIView)$/],
  ["partial_update", "PATCH", true, /(?<!ReadOnly)ModelViewSet$|Update(ModelMixin|\w*APIView)$/],
  ["destroy", "DELETE", true, /(?<!ReadOnly)ModelViewSet$|Destroy(ModelMixin|APIView)$/],
];

/** What `@action` was given. `@other.mapping.patch` adds a function and its method to that action. */
class ExtraAction {
  readonly mapped: [method: string, handler: Value][] = [];

  constructor(readonly call: Call) {}
}

function extraActionsOf(handler: Value): ExtraAction[] {
  return handler.type === "function" ? handler.tags.filter((tag) => tag instanceof ExtraAction) : [];
}

/** The view set that `as_view({"get": "list"})` gives, with the handler of each method. */
const boundActions = new WeakMap<Value, [verb: string, handler: Value][]>();

/** `View.as_view()`, whose result stands for the class, and an action's `mapping`. */
export function viewMember(handler: Value, name: string): Native | undefined {
  if (handler.type === "class" && (name === "as_view" || name === "as_asgi")) {
    return native((call) => {
      const [view, actions] = [{ ...handler }, entriesOf(argument(call, 0, "actions"))];
      const handlerOf = (action: Value): Value => inherited(handler, stringOf(action) ?? "", call.evaluator) ?? handler;
      boundActions.set(view, actions.map(([verb, action]) => [verb, handlerOf(action)]));
      return actions.length > 0 ? view : handler;
    });
  }
  if (handler.type !== "function" || name !== "mapping") return undefined;
  return {
    type: "native",
    get: (verb) =>
      native(({ args: [other = UNKNOWN] }) => {
        for (const { mapped } of extraActionsOf(handler)) mapped.push([verb.toUpperCase(), other]);
        return other;
      }),
  };
}

function addViewSet(router: Router, viewSet: Class, ending: string, call: Call): void {
  const own = (name: string): Value | undefined => inherited(viewSet, name, call.evaluator);
  const lookup = stringOf(own("lookup_url_kwarg")) ?? stringOf(own("lookup_field")) ?? "pk";
  const item = `/{${/^\.[*+]/.test(stringOf(own("lookup_value_regex")) ?? "") ? "*" : ""}${lookup}}`;
  const [prefix, allowed] = [argument(call, 0, "prefix") ?? UNKNOWN, methodsIn(own("http_method_names"), "ANY")];
  const add = (methods: string[], isDetail: boolean, rest: Value[], handler: Value): void => {
    const path = concat([prefix, text(isDetail ? item : ""), ...rest, text(ending)]);
    router.add(methods.filter((method) => allowed.includes("ANY") || allowed.includes(method)), path, handler, call);
  };
  const libraryBases = libraryNamesOf(viewSet);
  // Another library's view set may have any actions.
  if (libraryBases.some((base) => /(?<!Model|Generic|\.)ViewSet$/.test(base))) router.leaveToLibrary(prefix, call);
  for (const [name, method, isDetail, providers] of ACTIONS) {
    if (own(name) || libraryBases.some((base) => providers.test(base))) {
      add([method], isDetail, [], own(name) ?? viewSet);
    }
  }
  for (const [name, handler] of membersOf(viewSet)) {
    for (const { call: action, mapped } of extraActionsOf(handler)) {
      const isDetail = isTruthy(argument(action, 1, "detail") ?? NOTHING) === true;
      const given = argument(action, 2, "url_path") ?? NOTHING;
      const rest = [text("/"), isTruthy(given) === false ? text(name) : given];
      add(methodsIn(argument(action, 0, "methods"), "GET"), isDetail, rest, handler);
      for (const [method, other] of mapped) add([method], isDetail, rest, other);
    }
  }
}

/** The router of drf-nested-routers serves below one item of a view set of its parent's. */
function nestedPrefix(call: Call): string {
  const [[parent], lookup] = [routersIn(argument(call, 0, "parent_router")), stringOf(call.named.get("lookup"))];
  const prefix = stringOf(argument(call, 1, "parent_prefix")) ?? HOLE;
  return parent ? joinPatterns(parent.prefixes[0], regex(prefix), `{${lookup ?? "nested"}_pk}/`) : "";
}

function restRouter(collector: Collector, making: Call): Native {
  const router = collector.router(REST, "part");
  router.prefixes = [nestedPrefix(making)];
  const ending = isTruthy(argument(making, 0, "trailing_slash") ?? text("/")) === false ? "" : "/";
  const register = native((call) => {
    for (const viewSet of optionsOf(argument(call, 1, "viewset") ?? UNKNOWN)) {
      if (viewSet.type === "class") addViewSet(router, viewSet, ending, call);
      else router.leaveToLibrary(call.args[0], call);
    }
    return NOTHING;
  });
  const self: Native = { type: "native", model: router };
  const extend = native((call) => {
    router.mount(routersIn(call.args[0]), undefined, call);
    return NOTHING;
  });
  const [urls, registry] = [flatten([self]), namespace({ extend }, self)];
  return namespace({ register, registry, urls, get_urls: native(() => urls) }, self);
}

/** A list of patterns, from that or from the module or the name of the module that has it. */
function patternsIn(given: Value, file: string, evaluator: Evaluator): Value[] {
  const name = stringOf(given);
  const value = name ? evaluator.dialect.import(name, file, evaluator) : given;
  if (value.type === "module") return itemsOf(evaluator.member(value, "urlpatterns"));
  // With its app's name, it is a pair.
  const isPair = value.type === "list" && value.items.length === 2 && value.items[1].type === "text";
  return isPair ? patternsIn(value.items[0], file, evaluator) : itemsOf(value);
}

export function djangoLibraries(collector: Collector, evaluator: () => Evaluator): Models {
  const projects = projectsOf(collector.sources);
  const mountAll = (standing: Standing, patterns: Value[], call: Call, prefix?: Value): Value => {
    const router = collector.router(DJANGO, standing);
    router.mount(patterns.flatMap(routersIn), prefix, call);
    if (patterns.length === 1 && patterns[0].type === "external") router.leaveToLibrary(undefined, call);
    return { type: "native", model: router };
  };
  const pattern = (syntax: PathSyntax, ofView: PathSyntax = syntax): Native =>
    native((call) => {
      const router = collector.router(DJANGO, "part");
      const [path, view] = [argument(call, 0, "route"), argument(call, 1, "view") ?? UNKNOWN];
      const children = itemsOf(view).flatMap(routersIn);
      router.mount(children, path, call, { syntax });
      const isLibrary = view.type === "external" && /\.urls$|django\.views\.static/.test(view.name);
      const handlers = children.length > 0 || isLibrary ? [] : boundActions.get(view) ?? [["ANY", view]];
      for (const [verb, handler] of handlers) router.add([verb.toUpperCase()], path, handler, call, ofView);
      return { type: "native", model: router };
    });
  // An expression that ends in a slash, with no `$`, fits all below it.
  const expression = pattern(regex, (path) => regex(path) + (/(^\^?|\/)$/.test(path) ? "{*}" : ""));
  const include = native((call) =>
    mountAll("part", patternsIn(argument(call, 0, "arg") ?? UNKNOWN, call.site.file, call.evaluator), call)
  );
  collector.atEnd(() => {
    for (const { settings, urls } of projects) {
      const site = { file: settings, line: 1 };
      const call: Call = { site, args: [], named: new Map(), depth: 1, evaluator: evaluator() };
      mountAll("app", patternsIn(text(urls), settings, evaluator()), call);
    }
  });
  const rest = native((call) => restRouter(collector, call));
  // A router's own table of routes is not read.
  const Route = native((call) => {
    collector.router(REST, "part").add(["ANY"], UNKNOWN, undefined, call);
    return UNKNOWN;
  });
  const routers = namespace({ Route }, { get: (name) => /(Default|Simple)Router$/.test(name) ? rest : undefined });
  return {
    "import:django.urls.path": pattern(angles),
    ...alike(expression, "django.urls.re_path", "django.conf.urls.url"),
    "import:django.urls.conf": { type: "native", get: (name) => evaluator().external(`import:django.urls.${name}`) },
    ...alike(include, "django.urls.include", "django.conf.urls.include"),
    // A path without its language is redirected to one with it.
    "import:django.conf.urls.i18n.i18n_patterns": native((call) =>
      list([mountAll("part", itemsOf(flatten(call.args)), call, text("{?language}/"))])
    ),
    "import:django.utils.translation.gettext_lazy": IDENTITY,
    "import:django.conf.settings": {
      type: "native",
      get(name): Value {
        const value = projects.map(({ settings }) => evaluator().exported(settings, name)).find((one) =>
          one?.type === "text"
        );
        return value ?? { type: "unknown", name };
      },
    },
    ...alike(routers, "rest_framework.routers", "rest_framework_nested.routers"),
    "import:channels.routing.URLRouter": native((call) => mountAll("app", itemsOf(call.args[0]), call)),
    "import:rest_framework.urlpatterns.format_suffix_patterns": native(({ args }) => flatten(args.slice(0, 1))),
    "import:rest_framework.decorators.action": native((call) =>
      native(({ args: [target = UNKNOWN] }) => {
        if (target.type === "function") target.tags.push(new ExtraAction(call));
        return target;
      })
    ),
  };
}
