import { ancestorsOf, isWithin, nameOf, parentOf, ROOT } from "../../../protocol/paths.ts";
import { namespace } from "../../evaluator/builtins.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { itemsOf } from "../../evaluator/options.ts";
import { joinWithSlashes } from "../../evaluator/string_functions.ts";
import { stringOf, text } from "../../evaluator/strings.ts";
import { native, NOTHING, type Value } from "../../evaluator/values.ts";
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
  config?: RegExp;
  /** The folders of an app that hold route files. `setting` reads its config. */
  folders(setting: (path: string) => string | undefined): string[];
  /** Matches a file's path from there, without its extension. `path` is the route's, and `method` the one it serves. */
  files: RegExp;
  /** Matches the folders that are no part of the URL. */
  groups?: RegExp;
  /** Which exports serve which methods. Without them, the default export serves. */
  exports?: Record<string, string>;
  /** The setting for a prefix before every route. */
  base?: string;
}

const BY_METHOD = Object.fromEntries(METHODS.map((method) => [method, method]));
const NEXT = { name: "Next.js", packages: ["next"], config: /^next\.config\./, base: "basePath" };
const ROUTE_FILES = { files: /^(?<path>([^_/][^/]*\/)*)route$/, exports: BY_METHOD };
const GROUP = /^\(.*\)$/;
const NITRO = {
  files:
    /^(routes\/|(?=api\/))(?<path>.+?)(\.(?<method>get|head|post|put|patch|delete|options|connect|trace))?(\.(dev|prod|prerender))?$/,
  groups: GROUP,
};

const SVELTEKIT: Convention = {
  name: "SvelteKit",
  packages: ["@sveltejs/kit"],
  config: /^svelte\.config\./,
  folders: (setting) => [setting("files.routes") ?? `${setting("files.src") ?? "src"}/routes`],
  files: /^(?<path>(.+\/)?)\+server$/,
  groups: GROUP,
  exports: { ...BY_METHOD, QUERY: "QUERY", fallback: "ANY" },
  base: "paths.base",
};

const CONVENTIONS: Convention[] = [
  { ...NEXT, ...ROUTE_FILES, folders: () => ["app", "src/app"], groups: /^\(.*\)$|^@/ },
  { ...NEXT, folders: () => ["pages", "src/pages"], files: /^(?<path>api(\/.+)?)$/ },
  { ...ROUTE_FILES, name: "Medusa", packages: ["@medusajs/medusa", "@medusajs/framework"], folders: () => ["src/api"] },
  SVELTEKIT,
  {
    ...NITRO,
    name: "Nitro",
    packages: [],
    config: /^nitro\.config\./,
    folders: (setting) => [setting("serverDir") ?? setting("srcDir") ?? "."],
    base: "baseURL",
  },
  {
    ...NITRO,
    name: "Nuxt",
    packages: ["nuxt", "nitropack", "nitro"],
    config: /^nuxt\.config\./,
    folders: (setting) => [setting("serverDir") ?? "server", `${setting("srcDir") ?? "src"}/server`],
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

type Settings = (path: string) => string[];

interface RouteFile {
  file: string;
  pattern: string;
  method?: string;
  convention: Convention;
}

/** `%5F` and `[x+2e]` spell a character. */
function patternOf(path: string, { groups }: Convention): string {
  const parts = path.replace(/(^|\/)index$|\/$/, "").split("/").filter((part) => !groups?.test(part));
  return brackets(parts.join("/").replace(/%5F/gi, "_"))
    .replace(/\[[xu]\+([\da-f]{2,4})\]/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
}

/** The strings that an app's config has at a path. One that is unknown is empty. */
function settingsOf(app: string, convention: Convention, { paths }: Sources, evaluator: Evaluator): Settings {
  const configNamed = (name?: RegExp): Value => {
    const file = paths.find((path) => path.includes(".config.") && name?.test(nameOf(path)) && parentOf(path) === app);
    return file ? unwrappedConfigIn(file, evaluator) : NOTHING;
  };
  let config = configNamed(convention.config);
  if (convention === SVELTEKIT) {
    // Its settings may be given to its Vite plugin instead.
    const [given] = itemsOf(evaluator.member(configNamed(/^vite\.config\./), "plugins"))
      .flatMap((one) => one.type === "external" && one.name.endsWith(".sveltekit()") ? one.args ?? [] : []);
    config = given ?? evaluator.member(config, "kit");
  }
  return (path) => itemsOf(settingIn(config, path, evaluator)).map((one) => stringOf(one) ?? "");
}

/** SvelteKit's `$app/paths`, as a file of an app with a base path sees it. */
export function kitPaths(file: string, sources: Sources, evaluator: Evaluator): Value {
  const app = ancestorsOf(file).find((folder) => sources.text(joinPath(folder, "package.json"))) ?? ROOT;
  const stated = settingsOf(app, SVELTEKIT, sources, evaluator)("paths.base");
  const base = text(stated.length === 1 ? stated[0] : "");
  return namespace({ base, resolve: native(({ args }) => joinWithSlashes([base, text("/"), args[0] ?? base])) });
}

/** Below an app's folder, a folder called `test` or `demo` is a part of the URL like any other. */
function routeFilesIn(app: string, convention: Convention, sources: Sources, settings: Settings): RouteFile[] {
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
    const isMarker = (path: string): boolean =>
      path.endsWith(".json")
        ? convention.packages.some((name) => sources.derived(DEPENDENCIES, path).has(name))
        : convention.config?.test(nameOf(path)) === true;
    for (const app of new Set(markers.filter(isMarker).map(parentOf))) {
      const settings = settingsOf(app, convention, sources, evaluator);
      for (const one of routeFilesIn(app, convention, sources, settings)) addRoutes(one, collector, evaluator);
    }
  }
}
