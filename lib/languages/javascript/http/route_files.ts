import { ancestorsOf, isWithin, nameOf, parentOf, ROOT } from "../../../protocol/paths.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { NOTHING, optionsOf, stringOf } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { handlerOf } from "../../http/handlers.ts";
import { brackets, joinPatterns } from "../../http/patterns.ts";
import { derivation, METHODS, type Sources } from "../../http/reader.ts";
import { routersIn } from "../../http/router.ts";
import { unwrappedConfigIn } from "../evaluator/config.ts";

/** A framework that takes its routes from the names of files. */
interface Convention {
  name: string;
  /** A folder is one of its apps if its package.json names one of these, or it has a config. */
  packages: string[];
  config: RegExp;
  /** Matches a route file's path from the app's folder. `path` is the route's, and `method` the one that it serves. */
  files: RegExp[];
  /** Which exports serve which methods. Without them, the default export serves. */
  exports?: Record<string, string>;
  /** Where the config puts a prefix before every route. */
  base?: string[];
}

const BY_METHOD = Object.fromEntries(METHODS.map((method) => [method, method]));
const NEXT = { name: "Next.js", packages: ["next"], config: /^next\.config\./, base: ["basePath"] };

const CONVENTIONS: Convention[] = [
  { ...NEXT, files: [/^(src\/)?app\/(?<path>([^_/][^/]*\/)*)route\.[jt]sx?$/], exports: BY_METHOD },
  { ...NEXT, files: [/^(src\/)?pages\/(?<path>api(\/.+)?)\.[jt]sx?$/] },
  {
    name: "SvelteKit",
    packages: ["@sveltejs/kit"],
    config: /^svelte\.config\./,
    files: [/^src\/routes\/(?<path>(.+\/)?)\+server\.[jt]s$/],
    exports: { ...BY_METHOD, fallback: "ANY" },
    base: ["kit", "paths", "base"],
  },
  {
    name: "Nuxt",
    packages: ["nuxt", "nitropack", "nitro"],
    config: /^(nuxt|nitro)\.config\./,
    files: [
      /^(src\/|layers\/[^/]+\/)?server\/(routes\/|(?=api\/))(?<path>.+?)(\.(?<method>get|head|post|put|patch|delete|options))?(\.(dev|prod))?\.m?[jt]s$/,
    ],
  },
  {
    name: "Astro",
    packages: ["astro"],
    config: /^astro\.config\./,
    files: [/^src\/pages\/(?<path>([^_/][^/]*\/)*[^_/][^/]*)\.[jt]s$/],
    exports: { ...BY_METHOD, ALL: "ANY" },
    base: ["base"],
  },
];

const DEPENDENCIES = derivation((text) =>
  new Set(text.match(/(?<=")[@\w/.-]+(?="\s*:\s*"[^"]*(\d|\*|latest|canary|catalog:|workspace:))/g))
);

export interface RouteFile {
  file: string;
  convention: Convention;
  config?: string;
  path: string;
  method?: string;
}

function patternOf(path: string): string {
  const named = path.split("/").filter((part) => !/^\(.*\)$|^@/.test(part)).join("/").replace(/%5F/gi, "_");
  return brackets(named);
}

/** Below an app's folder, a folder called `test` or `demo` is a part of the URL like any other. */
export function routeFilesOf(sources: Sources): RouteFile[] {
  const folders = new Set(sources.files.flatMap(ancestorsOf));
  const markers = sources.paths.filter((path) =>
    /(^|\/)package\.json$|\.config\.\w+$/.test(path) && folders.has(parentOf(path))
  );
  return CONVENTIONS.flatMap((convention) => {
    const isConfig = (path: string): boolean => convention.config.test(nameOf(path));
    const isMarker = (path: string): boolean =>
      isConfig(path) ||
      (path.endsWith(".json") && convention.packages.some((name) => sources.derived(DEPENDENCIES, path).has(name)));
    return [...Map.groupBy(markers.filter(isMarker), parentOf)].flatMap(([folder, found]) =>
      sources.paths.filter((file) => isWithin(file, folder) && !/\.(d|test|spec)\.\w+$|\/__tests__\//.test(file))
        .flatMap((file) => {
          const inside = folder === ROOT ? file : file.slice(folder.length + 1);
          const groups = convention.files.map((pattern) => pattern.exec(inside)?.groups).find(Boolean);
          if (!groups) return [];
          const path = patternOf(groups.path.replace(/(^|\/)index$|\/$/, ""));
          return [{ file, convention, config: found.find(isConfig), path, method: groups.method?.toUpperCase() }];
        })
    );
  });
}

function baseOf({ config, convention: { base } }: RouteFile, evaluator: Evaluator): string {
  if (!config || !base) return "";
  const found = base.reduce((at, key) => evaluator.member(at, key), unwrappedConfigIn(config, evaluator));
  return optionsOf(found).length === 1 ? stringOf(found) ?? "" : "";
}

/** A file that only hands its requests to a router or to tRPC, whose own routes are listed. */
const ADAPTER =
  /^(@trpc\/server\/adapters\/|trpc-nuxt|hono\/vercel$|@hono\/node-server\/vercel$|@connectrpc\/connect-next$)/;

export function addRouteFiles(collector: Collector, files: RouteFile[], evaluator: Evaluator): void {
  for (const one of files) {
    const { file, convention, method = "ANY" } = one;
    const isAdapter = collector.sources.importsOf(file).some(({ specifier }) => ADAPTER.test(specifier));
    if (isAdapter || (/\btrpc\b/i.test(file) && one.path.endsWith("}"))) continue;
    const pattern = joinPatterns(baseOf(one, evaluator), one.path);
    for (const [name, served] of Object.entries(convention.exports ?? { default: method })) {
      const value = evaluator.calls.bounded(
        file,
        () => evaluator.exported(file, name) ?? NOTHING,
      );
      const line = evaluator.module(file)?.program.exports?.find(([exported]) => exported === name)?.[2];
      if ((value.type === "constant" && !line) || routersIn(value).length > 0) continue;
      const found = handlerOf(value);
      // What wraps a function makes the export the symbol.
      const handler = found && !found.name && found.file === file ? { ...found, name } : found;
      collector.routes.push({ file, line: line ?? 1, method: served, pattern, framework: convention.name, handler });
    }
  }
}
