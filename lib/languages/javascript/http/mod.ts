import { isRouteFile } from "../../../protocol/routes.ts";
import { isMinified, Lines } from "../../../text/lines.ts";
import { Evaluator } from "../../evaluator/evaluator.ts";
import type { Value } from "../../evaluator/values.ts";
import { Collector } from "../../http/collector.ts";
import { importsAny } from "../../http/reach.ts";
import { derivation, type Findings, type FoundRoute, type HttpReader, type Sources } from "../../http/reader.ts";
import { GENERATED } from "../../http/rpc_services.ts";
import { embeddedScript, isComponent } from "../embedded.ts";
import type { Import } from "../../language.ts";
import { isDeclaration } from "../file_kinds.ts";
import { ScriptDialect } from "../evaluator/dialect.ts";
import { lower } from "../evaluator/lower.ts";
import { clientLibraries, handedFetch } from "./clients.ts";
import { withDefines } from "./defines.ts";
import { fastifyLibraries } from "./fastify.ts";
import { HOOKS } from "./hooks.ts";
import type { Models } from "./models.ts";
import { nestLibraries } from "./nest.ts";
import { addRouteFiles, kitPaths } from "./route_files.ts";
import { autoImported, NUXT_GLOBAL, nuxtLibraries } from "./nuxt.ts";
import { withRewrites } from "./rewrites.ts";
import { routerLibraries } from "./routers.ts";
import { generatedModule, rpcLibraries } from "./rpc.ts";
import { trpcLibraries } from "./trpc.ts";
import { typedClientLibraries } from "./typed_clients.ts";

const LIBRARIES = [
  ...[clientLibraries, typedClientLibraries, nuxtLibraries],
  ...[routerLibraries, fastifyLibraries, nestLibraries, trpcLibraries, rpcLibraries],
];

/** Larger JSON files are data, not settings. */
const MAX_JSON = 10_000;

const PROGRAM = derivation((text, file) => {
  if (file.endsWith(".json")) return lower(file, text.length > MAX_JSON ? "" : `module.exports = ${text}`);
  // Reading a bundle is slow, and it only repeats its sources.
  return lower(file, isMinified(text.length, new Lines(text).numberAt(text.length)) ? "" : text);
});
const GLOBAL_CLIENT =
  /\b(fetch|useNuxtApp|(use|useLazy|useRequest|createUse)Fetch|EventSource|WebSocket|XMLHttpRequest|sendBeacon)\b|\$axios\b|(\$|jQuery)\.(ajax|get|post)/;
const USES_GLOBAL_CLIENT = derivation((text) => GLOBAL_CLIENT.test(text));

const targets = new WeakMap<readonly Import[], Map<string, string>>();

/** Where a specifier leads both to code and to its declarations, the code counts. */
function resolve(sources: Sources, specifier: string, file: string): string | undefined {
  return targets.getOrInsertComputed(sources.importsOf(file), (imports) => {
    const all = imports.flatMap(({ specifier, target }): [string, string][] =>
      target.type === "file" ? [[specifier, target.path]] : []
    );
    return new Map([...all, ...all.filter(([, path]) => !isDeclaration(path))]);
  }).get(specifier);
}

/** The lines at which a component's markup calls `fetch`. Only its scripts are evaluated. */
const MARKUP_REQUESTS = derivation((source, file) => {
  const [{ text: scripts }, lines] = [embeddedScript(file, source), new Lines(source)];
  return [...source.matchAll(/\bfetch\(/g)].filter(({ index }) => scripts[index] === " ").map(({ index }) =>
    lines.numberAt(index)
  );
});

/** Many libraries have decorators like Nest's `@Get("/items")`, and some repos write their own. */
const DECORATOR = /^[ \t]*@(?:http)?(Get|Post|Put|Patch|Delete)\(/gm;
/** Nuxt's config and modules add routes that no file's name shows. */
const ADDED_HANDLER = /\b(?:addServerHandler\(|serverHandlers:\s*\[)\s*\{[^{}]{0,300}\broute\b/g;
/** In React Router and Remix, a route file that has no page serves requests with these. */
const RESOURCE_HANDLER = /^export (?:async )?(?:function|const) (loader|action)\b/gm;
const RESOURCE_METHODS: Record<string, string> = { loader: "GET", action: "ANY" };
/** Many frameworks take a route from a file's name, and its handlers from exports like these. */
const METHOD_HANDLER = /^export (?:async )?(?:function|const) (GET|POST|PUT|PATCH|DELETE)\b/gm;

function handlerPatternsFor(file: string, text: string): RegExp[] {
  const mayBeResource = /(^|\/)app\/routes\//.test(file) && !/^export default\b/m.test(text);
  const isUnreadRouteFile = /(^|\/)(route\.|routes\/)|\+api\./.test(file) && !isRouteFile(file);
  return [
    DECORATOR,
    ADDED_HANDLER,
    ...mayBeResource ? [RESOURCE_HANDLER] : [],
    ...isUnreadRouteFile ? [METHOD_HANDLER] : [],
  ];
}

/** The handlers that only a file's text shows, as routes whose path is unknown. */
const UNREAD_ROUTES = derivation((text, file): FoundRoute[] => {
  const [lines, route] = [new Lines(text), { file, pattern: "", framework: "", isAdrift: true }];
  return handlerPatternsFor(file, text).flatMap((pattern) => [...text.matchAll(pattern)]).map((match) => {
    const [, name = "ANY"] = match;
    return { ...route, line: lines.numberAt(match.index), method: RESOURCE_METHODS[name] ?? name.toUpperCase() };
  });
});

/** Adds what only matters to routes and requests. */
class HttpDialect extends ScriptDialect {
  constructor(private readonly collector: Collector, models: Models[]) {
    const [{ sources }, library] = [collector, collector.libraries(models)];
    super({
      program: (file) =>
        /\.([mc]?[jt]sx?|vue|svelte|astro|json)$/.test(file) ? sources.derived(PROGRAM, file) : undefined,
      resolve: (specifier, file) => resolve(sources, specifier, file),
      library: (name) =>
        library(name.replace(NUXT_GLOBAL, "")) ?? (/^[^.()]+\.fetch$/.test(name) ? handedFetch(collector) : undefined),
      global: (name, file, evaluator) => autoImported(sources, name, file, evaluator),
    });
  }

  override import(specifier: string, from: string, evaluator: Evaluator): Value {
    if (specifier === "$app/paths") return kitPaths(from, this.collector.sources, evaluator);
    const near = resolve(this.collector.sources, specifier, from) ?? specifier;
    const isGenerated = near.includes("_") && (GENERATED.test(near) || GENERATED.test(`${near}.ts`));
    return isGenerated ? generatedModule(this.collector.services, near) : super.import(specifier, from, evaluator);
  }

  override method(receiver: Value, name: string): Value | undefined {
    if (name === "$axios" || name === "$fetch") return this.library(name);
    return name === "fetch" && receiver.type === "unknown" ? handedFetch(this.collector) : super.method(receiver, name);
  }
}

function readHttp(sources: Sources): Findings {
  const collector = new Collector(sources);
  const models = LIBRARIES.map((make) => make(collector));
  const evaluator = new Evaluator(new HttpDialect(collector, [...models, HOOKS]));
  const packages = new Set(models.flatMap(Object.keys).flatMap((name) => /^import:([^.]+)/.exec(name)?.[1] ?? []));
  const known = new RegExp(`^(${[...packages].map(RegExp.escape).join("|")})$`);
  for (const file of sources.files.filter((path) => isComponent(path) && sources.derived(USES_GLOBAL_CLIENT, path))) {
    for (const line of sources.derived(MARKUP_REQUESTS, file)) collector.unknownRequest({ file, line });
  }
  collector.atEnd(() => addRouteFiles(collector, evaluator));
  const isSeed = (file: string): boolean =>
    importsAny(sources, file, known) || sources.derived(USES_GLOBAL_CLIENT, file);
  const findings = collector.survey(evaluator, isSeed, true);
  const requests = withRewrites(withDefines(findings.requests, sources, evaluator), sources, evaluator);
  const read = new Set(findings.routes.map(({ file }) => file));
  const unread = [...sources.files, ...sources.paths.filter((path) => /(^|\/)nuxt\.config\./.test(path))]
    .flatMap((file) => read.has(file) ? [] : sources.derived(UNREAD_ROUTES, file));
  return { ...findings, routes: [...findings.routes, ...unread], requests };
}

export const httpReader: HttpReader = { programs: PROGRAM, read: readHttp };
