import { isWithin, parentOf, sharedDepth } from "../../../protocol/paths.ts";
import { membersOf } from "../../evaluator/classes.ts";
import { fieldsOf, type Models, namespace } from "../../evaluator/builtins.ts";
import { itemsOf } from "../../evaluator/options.ts";
import { keyOf, stringOf } from "../../evaluator/strings.ts";
import { callsOf, native, NOTHING, UNKNOWN } from "../../evaluator/values.ts";
import type { Call, Class, Native, Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { handlerOf } from "../../http/handlers.ts";
import { colons, joinPatterns } from "../../http/patterns.ts";
import { type FoundRoute, HOLE, METHODS } from "../../http/reader.ts";
import { patternsOf } from "../../http/router.ts";
import { knownEnd } from "../../http/served.ts";

/** Each decorator with the kind of note that it leaves, which for a route is its method. */
const DECORATORS = {
  ...Object.fromEntries(METHODS.map((method) => [method[0] + method.slice(1).toLowerCase(), method])),
  ...{ All: "ANY", Sse: "GET", Controller: "Controller", Version: "Version", Module: "Module" },
};

/** What a decorator has said of a method or a class. */
class Note {
  constructor(readonly kind: string, readonly value: Value | undefined, readonly call: Call) {}
}

function notesOn(target: Value | undefined, kinds: string[]): Note[] {
  const tags = target?.type === "function" || target?.type === "class" ? target.tags : [];
  return tags.filter((tag) => tag instanceof Note).filter(({ kind }) => kinds.includes(kind));
}

/** What `main.ts` sets up. */
interface App {
  file: string;
  prefix?: Value;
  /** The paths that the prefix leaves out, each with its method if it has one. */
  excluded: { method?: string; paths: RegExp }[];
  versioning?: { prefix: string; fallback: Value };
}

function appValue(app: App): Native {
  return namespace({
    setGlobalPrefix: native((call) => {
      app.prefix = call.args[0];
      app.excluded = itemsOf(call.args[1] && call.evaluator.member(call.args[1], "exclude")).map((one) => {
        const [path, method] = one.type === "object" ? fieldsOf(one, call, "path", "method") : [one, NOTHING];
        const named = METHODS.find((name) => method.type === "external" && method.name.endsWith(name));
        return { paths: matcherOf(pathOf(patternsOf(path, colons)[0])), method: named };
      });
      return NOTHING;
    }),
    enableVersioning: native((call) => {
      const [type, prefix, fallback] = fieldsOf(call.args[0] ?? NOTHING, call, "type", "prefix", "defaultVersion");
      const isInPath = type.type !== "external" || type.name.endsWith("URI");
      if (isInPath) app.versioning = { prefix: stringOf(prefix) ?? (keyOf(prefix) === "false" ? "" : "v"), fallback };
      return NOTHING;
    }),
  }, { model: app });
}

function versionsOf({ versioning }: App, given: (Value | undefined)[]): string[] {
  if (!versioning) return [""];
  const versions = [...given, versioning.fallback].map(itemsOf).find((some) => some.length > 0) ?? [];
  // What is not a string is VERSION_NEUTRAL.
  return versions.length > 0
    ? versions.map((one) => one.type === "text" ? versioning.prefix + (stringOf(one) ?? HOLE) : "")
    : [""];
}

/** A parameter fits any segment, whatever its name. */
function matcherOf(pattern: string): RegExp {
  const [start, rest] = pattern.split("{*");
  const segments = start.split("/").map((one) => one.includes("{") ? "[^/]+" : RegExp.escape(one));
  return new RegExp(`^${segments.join("/")}${rest ? "" : "/+$"}`, "i");
}

function pathOf(...pieces: string[]): string {
  return joinPatterns(...pieces).replace(/(?<=.)\/$/, "");
}

function routesOf(controller: Class, app: App, modulePath: string): FoundRoute[] {
  const [{ value: options, call: marking }] = notesOn(controller, ["Controller"]);
  const [starts, version] = options?.type === "object" ? fieldsOf(options, marking, "path", "version") : [options];
  return [...membersOf(controller).values()].flatMap((member) =>
    notesOn(member, [...METHODS, "ANY"]).flatMap(({ kind: method, value, call }) => {
      // A decorator that the repo's own decorator calls stands where that one does.
      const { site } = callsOf(call).at(-1) ?? call;
      const route = { ...site, method, framework: "NestJS", handler: handlerOf(member) };
      const paths = patternsOf(starts, colons).flatMap((start) =>
        patternsOf(value, colons).map((end) => pathOf(modulePath, start, end))
      );
      const exclusions = app.excluded.filter((one) => (one.method ?? method) === method);
      return versionsOf(app, [notesOn(member, ["Version"])[0]?.value, version]).flatMap((versionPath) =>
        paths.map((path) => {
          const prefix = exclusions.some(({ paths }) => paths.test(`${path}/`))
            ? ""
            : patternsOf(app.prefix, colons)[0];
          return { ...route, ...knownEnd(pathOf(prefix, versionPath, path)) };
        })
      );
    })
  );
}

/** Of several apps, the nearest. Of those as near, one in a folder above the controller, and then one with settings. */
function appOf(controller: Class, apps: App[]): App {
  const rank = ({ file, prefix, versioning }: App): number =>
    sharedDepth(file, controller.file) * 4 + (isWithin(controller.file, parentOf(file)) ? 2 : 0) +
    (prefix || versioning ? 1 : 0);
  return apps.toSorted((a, b) => rank(b) - rank(a))[0] ?? { file: "", excluded: [] };
}

export function nestLibraries(collector: Collector): Models {
  const apps: App[] = [];
  const controllers = new Set<Class>();
  /** What `RouterModule` puts before the routes of a module's controllers. */
  const modulePaths = new Map<Value, string>();
  const decorator = (kind: string): Native =>
    native((call) =>
      native(({ args: [target] }) => {
        if (target?.type === "function" || target?.type === "class") {
          target.tags.push(new Note(kind, call.args[0], call));
        }
        if (target?.type === "class" && kind === "Controller") controllers.add(target);
        return NOTHING;
      })
    );
  const registerModules = (routes: Value | undefined, above: string, call: Call): void => {
    for (const route of itemsOf(routes)) {
      const field = (key: string): Value => call.evaluator.member(route, key);
      const path = route.type === "object" ? joinPatterns(above, patternsOf(field("path"), colons)[0]) : above;
      for (const { value } of notesOn(route.type === "object" ? field("module") : route, ["Module"])) {
        for (const controller of itemsOf(call.evaluator.member(value, "controllers"))) {
          modulePaths.set(controller, path);
        }
      }
      if (route.type === "object" && path.length < 500 && call.evaluator.calls.mayGoOn(call.site.file)) {
        registerModules(field("children"), `${path}/`, call);
      }
    }
  };
  collector.atEnd(() => {
    for (const controller of controllers) {
      collector.routes.push(...routesOf(controller, appOf(controller, apps), modulePaths.get(controller) ?? ""));
    }
  });
  return {
    ...Object.fromEntries(
      Object.entries(DECORATORS).map(([name, kind]) => [`import:@nestjs/common.${name}`, decorator(kind)]),
    ),
    "import:@nestjs/common.applyDecorators": native(({ args: decorators }) =>
      native((call) => {
        for (const one of decorators) call.evaluator.call(one, call.args, call);
        return NOTHING;
      })
    ),
    "import:@nestjs/core.NestFactory.create": native(({ site: { file } }) => {
      apps.push({ file, excluded: [] });
      return appValue(apps[apps.length - 1]);
    }),
    "import:@nestjs/core.RouterModule.register": native((call) => {
      registerModules(call.args[0], "", call);
      return UNKNOWN;
    }),
  };
}
