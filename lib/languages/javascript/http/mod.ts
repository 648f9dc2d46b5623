import { Evaluator } from "../../evaluator/evaluator.ts";
import { Collector } from "../../http/collector.ts";
import { importsAny } from "../../http/libraries.ts";
import { derivation, type Findings, type HttpReader, type Sources } from "../../http/reader.ts";
import { isComponent } from "../embedded.ts";
import { clientLibraries } from "./clients.ts";
import { withDefines } from "./defines.ts";
import { HttpDialect, PROGRAM } from "./dialect.ts";
import { fastifyLibraries } from "./fastify.ts";
import { HOOKS } from "./hooks.ts";
import { nestLibraries } from "./nest.ts";
import { addRouteFiles } from "./route_files.ts";
import { nuxtLibraries } from "./nuxt.ts";
import { withRewrites } from "./rewrites.ts";
import { routerLibraries } from "./routers.ts";
import { rpcLibraries } from "./rpc.ts";
import { trpcLibraries } from "./trpc.ts";
import { typedClientLibraries } from "./typed_clients.ts";
import { MARKUP_REQUESTS, UNREAD_ROUTES } from "./unread.ts";

const LIBRARIES = [
  ...[clientLibraries, typedClientLibraries, nuxtLibraries],
  ...[routerLibraries, fastifyLibraries, nestLibraries, trpcLibraries, rpcLibraries],
];

const GLOBAL_CLIENT =
  /\b(fetch|useNuxtApp|(use|useLazy|useRequest|createUse)Fetch|EventSource|WebSocket|XMLHttpRequest|sendBeacon)\b|\$axios\b|(\$|jQuery)\.(ajax|get|post)/;
const USES_GLOBAL_CLIENT = derivation((text) => GLOBAL_CLIENT.test(text));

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
