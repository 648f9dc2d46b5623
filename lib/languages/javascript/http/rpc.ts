import { alike, makerOf, type Models, namespace, proxy } from "../../evaluator/builtins.ts";
import { object } from "../../evaluator/scope.ts";
import { type Call, modelIn, type Native, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import type { RpcService, RpcServices } from "../../http/rpc_services.ts";

/** A service's description as a program holds it, or that of one of its methods. */
class Description {
  constructor(readonly service: RpcService, readonly method?: string) {}
}

/** It is also the constructor of a client, as in gRPC. */
function describe(services: RpcServices, service: RpcService): Native {
  const methods = namespace(Object.fromEntries(service.methods.map((method) => [
    method[0].toLowerCase() + method.slice(1),
    { type: "native", model: new Description(service, method) },
  ])));
  const model = new Description(service);
  const members = { service: { type: "native", model } satisfies Native, method: methods, methods };
  return namespace(members, { ...services.clientMaker(service), model });
}

/** What a generated file exports, which need not be in the repo. */
export function generatedModule(services: RpcServices, near: string): Native {
  return {
    type: "native",
    get(key): Value | undefined {
      const service = services.named(key, near) ??
        services.named(key.replace(/(Service|Client|PromiseClient)$/, ""), near);
      return service && describe(services, service);
    },
  };
}

/** What `loadPackageDefinition` gives: packages, and in those the services. */
function packagesOf(services: RpcServices): Native {
  return proxy((path) => {
    const service = /^[A-Z]/.test(path.at(-1) ?? "") && services.named(path.join("."), path.join("."));
    return service ? describe(services, service) : {};
  });
}

/** Connect and gRPC. */
export function rpcLibraries({ services }: Collector): Models {
  const serve = (framework: string, call: Call): void => {
    const [described, ...rest] = call.args;
    const { service, method } = modelIn(described, Description) ?? {};
    const name = method ?? modelIn(rest[0], Description)?.method;
    call.evaluator.calls.noteEffect(true);
    const handlers = name ? object([[name, rest.find(({ type }) => type === "function") ?? UNKNOWN]]) : rest[0];
    if (service) services.serve(service, handlers, framework, call);
  };
  const server = (framework: string, names: string[]): Native => {
    const add = native((call) => {
      serve(framework, call);
      return self;
    });
    const self: Native = namespace(Object.fromEntries(names.map((name) => [name, add])), {
      ...makerOf(() => self),
      model: services,
    });
    return self;
  };
  const router = server("Connect", ["service", "rpc"]);
  const adapter = native((call) => {
    const routes = call.args.map((one) => call.evaluator.member(one, "routes")).find(({ type }) => type === "function");
    if (routes) call.evaluator.call(routes, [router], call);
    return UNKNOWN;
  });
  const client = native(({ args, evaluator }) => {
    const service = modelIn(args[0], Description)?.service;
    evaluator.calls.noteEffect(!service);
    return service ? services.client(service) : UNKNOWN;
  });
  const query = native((call) => {
    const { service, method } = modelIn(call.args[0], Description) ?? {};
    return service && method ? call.evaluator.call(services.request(service, method), [], call) : UNKNOWN;
  });
  const inConnect = (...names: string[]): string[] => names.map((name) => `@connectrpc/connect${name}`);
  return {
    ...alike(adapter, ...inConnect("-node.connectNodeAdapter", "-express.expressConnectMiddleware")),
    ...alike(adapter, ...inConnect("-next.nextJsApiRouter", "-fastify.fastifyConnectPlugin")),
    ...alike(router, ...inConnect(".ConnectRouter", ".createConnectRouter")),
    ...alike(client, ...inConnect(".createClient", ".createPromiseClient", ".createCallbackClient")),
    ...alike(
      query,
      ...inConnect("-query.useQuery", "-query.useMutation", "-query.useSuspenseQuery", "-query.useInfiniteQuery"),
    ),
    "import:@grpc/grpc-js.Server": server("gRPC", ["addService"]),
    "import:@grpc/grpc-js.loadPackageDefinition": native(() => packagesOf(services)),
  };
}
