import { type Place, placeText } from "../../../protocol/system.ts";
import { entriesOf } from "../../evaluator/members.ts";
import { alike, merged, type Models, namespace, proxy } from "../../evaluator/builtins.ts";
import { optionsOf } from "../../evaluator/options.ts";
import { text } from "../../evaluator/strings.ts";
import { modelIn, type Native, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { handlerOf } from "../../http/handlers.ts";

class Procedure {
  constructor(readonly site: Place, readonly resolver: Value | undefined) {}
}

/** A router's procedures and routers, by name. */
class Procedures {
  isNested = false;

  constructor(readonly record: Value, readonly site: Place) {}
}

/** Each step, such as `input` or `use`, gives a builder again, until one makes the procedure. */
const BUILDER: Native = {
  type: "native",
  get: (key) =>
    key === "then" || key === "default" ? undefined : native(({ args, site, evaluator }) => {
      evaluator.calls.handOver(args);
      return ["query", "mutation", "subscription"].includes(key)
        ? { type: "native", model: new Procedure(site, args[0]) }
        : BUILDER;
    }),
};

const MAX_NESTING = 12;

function proceduresIn(value: Value, path: string[]): [string, Procedure][] {
  return path.length > MAX_NESTING ? [] : optionsOf(value).flatMap((one) => {
    const model = one.type === "native" ? one.model : undefined;
    if (model instanceof Procedure) return [[path.join("."), model]];
    if (model instanceof Procedures && path.length > 0) model.isNested = true;
    return entriesOf(model instanceof Procedures ? model.record : one).flatMap(([key, field]) =>
      proceduresIn(field, [...path, key])
    );
  });
}

/** The last step of a call on a client, where it makes a request. */
const REQUESTS =
  /^(query|mutate|subscribe|use\w*(Query|Mutation|Subscription)|(pre)?fetch(Infinite)?|ensureData|\w+Options)$/;

function clientOf(collector: Collector): Native {
  return proxy((members) => ({
    model: collector,
    call(call): Value {
      call.evaluator.calls.handOver(call.args);
      // The utils have the plain client as `client`.
      const [last = "", path] = [members.at(-1), members.slice(members[0] === "client" ? 1 : 0, -1).join(".")];
      if (!path) return /^(useUtils|useContext|createClient)$/.test(last) ? clientOf(collector) : UNKNOWN;
      return REQUESTS.test(last) ? collector.request(call, text("RPC"), text(path)) : UNKNOWN;
    },
  }));
}

export function trpcLibraries(collector: Collector): Models {
  const routers: Procedures[] = [];
  const routerOf = (record: Value, site: Place): Value => {
    routers.push(new Procedures(record, site));
    return { type: "native", model: routers.at(-1) };
  };
  const root = namespace({
    procedure: BUILDER,
    router: native(({ args, site }) => routerOf(args[0] ?? UNKNOWN, site)),
    mergeRouters: native(({ args, site }) => {
      const parts = args.flatMap((one) => modelIn(one, Procedures) ?? []);
      for (const part of parts) part.isNested = true;
      return routerOf(merged(parts.map(({ record }) => record)), site);
    }),
  });
  const init: Native = namespace({ create: native(() => root), context: native(() => init), meta: native(() => init) });
  collector.atEnd(() => {
    // Only once all are walked is it known which routers are nested in others.
    const found = routers.map((router) => proceduresIn({ type: "native", model: router }, []));
    const named = found.filter((_, at) => !routers[at].isNested).flat();
    for (const all of Map.groupBy(named, ([, { site }]) => placeText(site)).values()) {
      for (const [pattern, { site, resolver }] of all) {
        // A function that makes a router is also read by itself, which gives its procedures shorter names.
        if (all.some(([other]) => other.endsWith(`.${pattern}`))) continue;
        collector.routes.push({ ...site, method: "RPC", pattern, framework: "tRPC", handler: handlerOf(resolver) });
      }
    }
  });
  const client = native(() => clientOf(collector));
  return {
    "import:@trpc/server.initTRPC": init,
    "import:@trpc/server.lazy": native((call) => {
      const loaded = call.evaluator.call(call.args[0], [], call);
      const [name] = loaded.type === "module" ? call.evaluator.module(loaded.file)?.program.exports?.[0] ?? [] : [];
      return name ? call.evaluator.member(loaded, name) : loaded;
    }),
    ...alike(
      client,
      "@trpc/client.createTRPCClient",
      "@trpc/client.createTRPCProxyClient",
      "@trpc/next.createTRPCNext",
    ),
    ...alike(client, "@trpc/react-query.createTRPCReact", "@trpc/tanstack-react-query.createTRPCOptionsProxy"),
    "import:@trpc/tanstack-react-query.createTRPCContext": native(() =>
      namespace({ useTRPC: client, useTRPCClient: client })
    ),
    "import:trpc-nuxt/client.createTRPCNuxtClient": client,
  };
}
