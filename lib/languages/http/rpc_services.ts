import type { Evaluator } from "../evaluator/evaluator.ts";
import { makerOf } from "../evaluator/builtins.ts";
import { optionsOf } from "../evaluator/options.ts";
import { text } from "../evaluator/strings.ts";
import { type Call, type Native, native, type Value } from "../evaluator/values.ts";
import type { Collector } from "./collector.ts";
import { handlerOf } from "./handlers.ts";
import { derivation, type Sources } from "./reader.ts";

/** A service of Protocol Buffers, which gRPC and Connect serve. */
export interface RpcService {
  /** With its package: `bank.v1.AccountService`. */
  name: string;
  methods: string[];
  /** The definition or generated file that tells of it. */
  file: string;
}

/** What the generators of Protocol Buffers write. It is searched for names, and never evaluated. */
export const GENERATED =
  /(_(pb|connect|connectweb|connectquery)(\.d)?\.[mc]?[jt]s|\.(pb|pb\.gw|connect)\.go|_pb2(_grpc)?\.pyi?)$/;

/** Each method in a `.proto` file, after the full name of its service. */
function definedMethods(source: string): string[][] {
  const code = source.replace(/"(?:[^"\\\n]|\\.)*"|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, " ");
  const prefix = /\bpackage\s+([\w.]+)/.exec(code)?.[1];
  return code.split(/\bservice\s+(?=\w+\s*\{)/).slice(1).flatMap((body) => {
    const service = [prefix, /\w+/.exec(body)?.[0]].filter(Boolean).join(".");
    return [...body.matchAll(/\brpc\s+(\w+)\s*\(/g)].map(([, method]) => [service, method]);
  });
}

const SERVICES = derivation((source, file): RpcService[] => {
  const pairs = file.endsWith(".proto")
    ? definedMethods(source)
    : [...source.matchAll(/["']\/([\w.]+)\/([A-Za-z]\w*)["']|@generated from rpc ([\w.]+)\.(\w+)/g)]
      .map((match) => [match[1] ?? match[3], match[2] ?? match[4]]).filter(([name]) => /(^|\.)[A-Z]\w*$/.test(name));
  return [...Map.groupBy(pairs, ([name]) => name)]
    .map(([name, all]) => ({ name, file, methods: [...new Set(all.map(([, method]) => method))] }));
});

export function definesService(sources: Sources, file: string): boolean {
  return sources.derived(SERVICES, file).length > 0;
}

function isSameName(a: string, b: string): boolean {
  return a.replaceAll("_", "").toLowerCase() === b.replaceAll("_", "").toLowerCase();
}

/** The method of an implementation that answers one of a service's. */
export function implementationOf(
  method: string,
  implementation: Value | undefined,
  evaluator: Evaluator,
): Value | undefined {
  const snakeCase = method.replace(/(?<=[a-z\d])(?=[A-Z])/g, "_").toLowerCase();
  const spellings = [method, method[0].toLowerCase() + method.slice(1), snakeCase];
  return spellings.flatMap((name) => optionsOf(evaluator.member(implementation, name))).find((one) => handlerOf(one));
}

/** The repo's services, known from its definitions or, where those are elsewhere, from the generated code. */
export class RpcServices {
  #all?: RpcService[];

  constructor(private readonly collector: Collector) {}

  /** `near` is the file, folder or import that the name was taken from, which tells two versions apart. */
  named(name: string, near: string): RpcService | undefined {
    const { sources } = this.collector;
    this.#all ??= sources.paths.filter((path) => path.endsWith(".proto") || GENERATED.test(path))
      .flatMap((path) => sources.derived(SERVICES, path));
    const words = new Set(near.split(/[^A-Za-z0-9]+/));
    const closeness = (one: RpcService): number =>
      (one.file === near ? 100 : one.file.startsWith(`${near}/`) ? 50 : 0) +
      one.name.split(".").filter((word) => words.has(word)).length;
    const fitting = this.#all.filter((one) => `.${one.name}`.endsWith(`.${name}`));
    return fitting.sort((a, b) => closeness(b) - closeness(a))[0];
  }

  /** Each method that the implementation has becomes a route, in the file where it is written. */
  serve(service: RpcService, implementation: Value | undefined, framework: string, call: Call): void {
    call.evaluator.calls.noteEffect(true);
    const handlers = service.methods.map((method) =>
      handlerOf(implementationOf(method, implementation, call.evaluator))
    );
    service.methods.forEach((method, at) => {
      const [handler, pattern] = [handlers[at], `${service.name}/${method}`];
      const { file, line } = handler ?? call.site;
      // Of an implementation that is unknown, so is which methods it has.
      if (handler || !handlers.some(Boolean)) {
        this.collector.routes.push({ method: "RPC", pattern, file, line, framework, handler, isAdrift: !handler });
      }
    });
  }

  request(service: RpcService, method: string): Native {
    return native((call) => this.collector.request(call, text("RPC"), text(`${service.name}/${method}`)));
  }

  /** The function that makes a service's client, and the type of that. */
  clientMaker(service: RpcService): Native {
    return makerOf(() => this.client(service));
  }

  client(service: RpcService): Native {
    const get = (key: string): Value | undefined => {
      const method = service.methods.find((one) => isSameName(one, key));
      return method ? this.request(service, method) : undefined;
    };
    return { type: "native", model: service, get };
  }
}
