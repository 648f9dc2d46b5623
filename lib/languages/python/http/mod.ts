import { argument } from "../../evaluator/builtins.ts";
import { Evaluator } from "../../evaluator/evaluator.ts";
import type { Program } from "../../evaluator/tree.ts";
import { native, NOTHING, type Value } from "../../evaluator/values.ts";
import { Collector } from "../../http/collector.ts";
import { importsAny } from "../../http/libraries.ts";
import { derivation, type Findings, type HttpReader, type Sources } from "../../http/reader.ts";
import type { RpcServices } from "../../http/rpc_services.ts";
import { loadTreeReader } from "../../http/tree_reader.ts";
import { pythonDialect } from "../evaluator/dialect.ts";
import { lower } from "../evaluator/lower.ts";
import { STANDARD_LIBRARY } from "../evaluator/standard.ts";
import { clientLibraries } from "./clients.ts";
import { djangoLibraries, viewMember } from "./django.ts";
import { routerLibraries } from "./routers.ts";

const USES_HTTP = derivation((text) =>
  /\b(FastAPI|APIRouter|Starlette|Flask|Quart|Blueprint|urlpatterns|(Default|Simple)Router|ClientSession|DispatcherMiddleware|urlopen|urllib3|HTTPS?Connection|URLRouter|url_map|API(Flask|Blueprint))\b|_pb2_grpc\b|\.(delay|apply_async)\(|^[^\S\n]*(from|import) (requests|httpx|aiohttp|ninja|flask_(restful|restx|smorest))\b/m
    .test(text)
);

/** What gRPC generates for a definition, which need not be in the repo. */
function grpcModule(services: RpcServices, dottedName: string): Value {
  return {
    type: "native",
    get(key): Value | undefined {
      const [, served, called] = /^add_(\w+)Servicer_to_server$|^(\w+)Stub$/.exec(key) ?? [];
      const service = served || called ? services.named(served ?? called, dottedName) : undefined;
      if (!service) return undefined;
      if (called) return services.clientMaker(service);
      return native((call) => {
        services.serve(service, argument(call, 0, "servicer"), "gRPC", call);
        return NOTHING;
      });
    },
  };
}

function readHttp(sources: Sources, program: (file: string) => Program): Findings {
  const collector = new Collector(sources);
  const models = [clientLibraries(collector), routerLibraries(collector), djangoLibraries(collector, () => evaluator)];
  const hasCelery = sources.files.some((file) => importsAny(sources, file, /^celery\b/));
  const evaluator: Evaluator = new Evaluator(
    pythonDialect(sources, {
      program,
      library: collector.libraries([STANDARD_LIBRARY, ...models]),
      method(receiver, name): Value | undefined {
        const isTask = hasCelery && receiver.type === "function" && /^(delay|apply_async)$/.test(name);
        return isTask ? collector.clients.method("Celery", name) : viewMember(receiver, name);
      },
      substitute: (name) => /_pb2(_grpc)?$/.test(name) ? grpcModule(collector.services, name) : undefined,
    }),
  );
  return collector.survey(evaluator, (file) => sources.derived(USES_HTTP, file));
}

export function loadHttpReader(): Promise<HttpReader> {
  return loadTreeReader("python", lower, readHttp);
}
