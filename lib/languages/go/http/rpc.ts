import { parentOf } from "../../../protocol/paths.ts";
import { text } from "../../evaluator/strings.ts";
import { type Call, list, native, NOTHING, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { handlerOf } from "../../http/handlers.ts";
import { derivation } from "../../http/reader.ts";
import { routersIn } from "../../http/router.ts";
import { implementationOf, type RpcService } from "../../http/rpc_services.ts";

const GENERATED_NAME =
  /^(?:Register(?<gateway>\w+)Handler(?:Server|Client|FromEndpoint)?|Register(?<grpc>\w+)Server|New(?<connect>\w+)Handler|(?:New)?(?<client>\w+)Client)$/;

/** The HTTP routes that gRPC-Gateway generates. It first writes a stub for each streaming method, which has no path. */
const BINDINGS = derivation((source) =>
  [...source.matchAll(
    /mux\.Handle\((?:http\.Method|")(\w+)(?:(?!mux\.Handle\()[^]){0,900}?"\/([\w.]+)\/(\w+)", runtime\.WithHTTPPathPattern\("([^"]+)"/g,
  )]
    .map(([, verb, service, method, template]) => ({ verb: verb.toUpperCase(), service, method, template }))
);

/** `{name=books/*}` stands for `books/{book}`: a wildcard is named for the segment before it. */
export function gatewaySyntax(template: string): string {
  return template.replace(
    /\{([\w.]+)=([^}]*)\}/g,
    (_, name: string, inner: string) =>
      inner.replace(
        /(?:(\w+?)s?\/)?\*(\*?)/g,
        (whole, label = name, rest) => `${whole.replace(/\*+$/, "")}{${rest}${label}}`,
      ),
  );
}

function serveGateway(collector: Collector, service: RpcService, folder: string, call: Call): void {
  const { sources } = collector;
  const files = sources.paths.filter((path) => path.endsWith(".pb.gw.go") && parentOf(path) === folder);
  const bindings = files.flatMap((file) => sources.derived(BINDINGS, file));
  for (const { verb, method, template } of bindings.filter((one) => one.service === service.name)) {
    const handler = implementationOf(method, call.args[2], call.evaluator);
    const { file, line } = handlerOf(handler) ?? call.site;
    for (const router of routersIn(call.args[1])) {
      router.add([verb], text(template), handler, { ...call, site: { file, line }, outer: undefined });
    }
  }
}

/** What the generators of gRPC and Connect declare under a name, told by the name alone. */
export function generatedName(collector: Collector, name: string, near: string): Value | undefined {
  const { services } = collector;
  const { gateway, grpc, connect, client } = GENERATED_NAME.exec(name)?.groups ?? {};
  const short = gateway ?? grpc ?? connect ?? client;
  const service = short && services.named(short, near);
  if (!service) return undefined;
  if (client) return services.clientMaker(service);
  return native((call) => {
    if (gateway) serveGateway(collector, service, near, call);
    else services.serve(service, call.args[grpc ? 1 : 0], grpc ? "gRPC" : "Connect", call);
    // Connect gives a path and a handler to mount, and that mount is no route.
    return connect ? list([list([]), NOTHING]) : NOTHING;
  });
}
