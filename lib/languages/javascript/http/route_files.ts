import { ancestorsOf, isWithin, nameOf, parentOf, ROOT } from "../../../protocol/paths.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { itemsOf } from "../../evaluator/options.ts";
import { stringOf } from "../../evaluator/strings.ts";
import { NOTHING } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { handlerOf } from "../../http/handlers.ts";
import { brackets, joinPatterns } from "../../http/patterns.ts";
import { derivation, METHODS, type Sources } from "../../http/reader.ts";
import { routersIn } from "../../http/router.ts";
import { joinPath } from "../../patterns.ts";
import { settingIn, unwrappedConfigIn } from "../evaluator/config.ts";
import { repoPathOf } from "../evaluator/repo_path.ts";

/** A framework that takes its routes from the names of files. */
interface Convention {
  name: string;
  /** A folder is one of its apps if its package.json names one of these, or it has a config. */
  packages: string[];
  config: RegExp;
  /** The folders of an app that hold route files. `setting` reads its config. */
  folders(setting: (path: string) => string | undefined): string[];
  /** Matches a file's path from there, without its extension. `path` is the route's, and `method` the one it serves. */
  files: RegExp;
  /** Which exports serve which methods. Without them, the default export serves. */
  exports?: Record<string, string>;
  /** The setting for a prefix before every route. */
  base?: string;
}

const BY_METHOD = Object.fromEntries(METHODS.map((method) => [method, method]));
const NEXT = { name: "Next.js", packages: ["next"], config: /^next\.config\./, base: "basePath" };
const NITRO_FILES =
  /^(routes\/|(?=api\/))(?<path>.+?)(\.(?<method>get|head|post|put|patch|delete|options))?(\.(dev|prod|prerender))?$/;

const CONVENTIONS: Convention[] = [
  { ...NEXT, folders: () => ["app", "src/app"], files: /^(?<path>([^_/][^/]*\/)*)route$/, exports: BY_METHOD },
  { ...NEXT, folders: () => ["pages", "src/pages"], files: /^(?<path>api(\/.+)?)$/ },
  {
    name: "SvelteKit",
    packages: ["@sveltejs/kit"],
    config: /^svelte\.config\./,
    folders: (setting) => [setting("kit.files.routes") ?? `${setting("kit.files.src") ?? "src"}/routes`],
    files: /^(?<path>(.+\/)?)\+server$/,
    exports: { ...BY_METHOD, fallback: "ANY" },
    base: "kit.paths.base",
  },
  {
    name: "Nitro",
    packages: [],
    config: /^nitro\.config\./,
    folders: (setting) => [setting("serverDir") ?? setting("srcDir") ?? "."],
    files: NITRO_FILES,
  },
  {
    name: "Nuxt",
    packages: ["nuxt", "nitropack", "nitro"],
    config: /^nuxt\.config\./,
    folders: (setting) => [setting("serverDir") ?? "server", `${setting("srcDir") ?? "src"}/server`],
    files: NITRO_FILES,
  },
  {
    name: "Astro",
    packages: ["astro"],
    config: /^astro\.config\./,
    folders: (setting) => [`${setting("srcDir") ?? "src"}/pages`],
    files: /^(?<path>([^_/][^/]*\/)*[^_/][^/]*)$/,
    exports: { ...BY_METHOD, ALL: "ANY" },
    base: "base",
  },
];

const DEPENDENCIES = derivation((text) =>
  new Set(text.match(/(?<=")[@\w/.-]+(?="\s*:\s*"[^"]*(\d|\*|latest|canary|catalog:|workspace:))/g))
);
const SCRIPT = /^(?!.*\/__tests__\/).*(?<!\.(d|test|spec))\.[mc]?[jt]sx?$/;
/** A file that only hands its requests to a router or to tRPC, whose own routes are listed. */
const ADAPTER =
  /^(@trpc\/server\/adapters\/|trpc-nuxt|hono\/vercel$|@hono\/node-server\/vercel$|@connectrpc\/connect-next$)/;

interface RouteFile {
  file: string;
  pattern: string;
  method?: string;
  convention: Convention;
}

/** A group, as in `(shop)`, is no part of the URL, nor is a slot of Next.js. `%5F` and `[x+2e]` spell a character. */
function patternOf(path: string, { name }: Convention): string {
  const parts = path.replace(/(^|\/)index$|\/$/, "").split("/")
    .filter((part) => !/^\(.*\)$/.test(part) && !(name === NEXT.name && part.startsWith("@")));
  return brackets(parts.join("/").replace(/%5F/gi, "_"))
    .replace(/\[[xu]\+([\da-f]{2,4})\]/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** Below an app's folder, a folder called `test` or `demo` is a part of the URL like any other. */
function routeFilesIn(
  app: string,
  convention: Convention,
  sources: Sources,
  settings: (path: string) => string[],
): RouteFile[] {
  const setting = (path = ""): string | undefined => settings(path).length === 1 && settings(path)[0] || undefined;
  // Next.js may be told to take only the files that end in `page.ts`, say.
  const stated = settings("pageExtensions");
  const extensions = stated.includes("") ? [] : stated;
  const base = setting(convention.base) ?? "";
  return convention.folders(setting).map((path) => repoPathOf(path) ?? joinPath(app, path)).flatMap((folder) =>
    sources.paths.filter((file) => isWithin(file, folder) && SCRIPT.test(file)).flatMap((file) => {
      const own = extensions.length > 0 ? extensions.find((one) => file.endsWith(`.${one}`)) : file.split(".").at(-1);
      const stem = own && file.slice(folder === ROOT ? 0 : folder.length + 1, -own.length - 1);
      const { path, method } = convention.files.exec(stem ?? "")?.groups ?? {};
      if (path === undefined) return [];
      return [{ file, pattern: joinPatterns(base, patternOf(path, convention)), method, convention }];
    })
  );
}

function addRoutes({ file, pattern, method, convention }: RouteFile, collector: Collector, evaluator: Evaluator): void {
  const isAdapter = collector.sources.importsOf(file).some(({ specifier }) => ADAPTER.test(specifier));
  if (isAdapter || (/\btrpc\b/i.test(file) && pattern.endsWith("}"))) return;
  for (const [name, served] of Object.entries(convention.exports ?? { default: method?.toUpperCase() ?? "ANY" })) {
    const value = evaluator.calls.bounded(file, () => evaluator.exported(file, name) ?? NOTHING);
    const line = evaluator.module(file)?.program.exports?.find(([exported]) => exported === name)?.[2];
    if ((value.type === "constant" && !line) || routersIn(value).length > 0) continue;
    const found = handlerOf(value);
    // What wraps a function makes the export the symbol.
    const handler = found && !found.name && found.file === file ? { ...found, name } : found;
    collector.routes.push({ file, line: line ?? 1, method: served, pattern, framework: convention.name, handler });
  }
}

export function addRouteFiles(collector: Collector, evaluator: Evaluator): void {
  const { sources } = collector;
  const folders = new Set(sources.files.flatMap(ancestorsOf));
  const markers = sources.paths.filter((path) =>
    /(^|\/)package\.json$|\.config\.\w+$/.test(path) && folders.has(parentOf(path))
  );
  for (const convention of CONVENTIONS) {
    const isConfig = (path: string): boolean => convention.config.test(nameOf(path));
    const isMarker = (path: string): boolean =>
      isConfig(path) ||
      (path.endsWith(".json") && convention.packages.some((name) => sources.derived(DEPENDENCIES, path).has(name)));
    for (const [app, found] of Map.groupBy(markers.filter(isMarker), parentOf)) {
      const [config = NOTHING] = found.filter(isConfig).map((file) => unwrappedConfigIn(file, evaluator));
      const settings = (path: string): string[] =>
        itemsOf(settingIn(config, path, evaluator)).map((one) => stringOf(one) ?? "");
      for (const one of routeFilesIn(app, convention, sources, settings)) addRoutes(one, collector, evaluator);
    }
  }
}
