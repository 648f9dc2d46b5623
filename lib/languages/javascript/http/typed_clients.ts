import { alike, type Models, namespace, proxy } from "../../evaluator/builtins.ts";
import { text } from "../../evaluator/strings.ts";
import { type Call, type Native, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { methodNamed } from "../../http/reader.ts";

/** Hono's client, on which `api.items[":id"].$get()` spells a path and a method. */
function honoClient(collector: Collector, base: Value | undefined): Native {
  return proxy((members) => {
    const last = members.at(-1) ?? "";
    const verb = last === "$ws" ? "GET" : last.startsWith("$") && methodNamed(last.slice(1));
    const path = text(`/${members.slice(0, -1).filter((key) => key !== "index").join("/")}`);
    return verb ? native((call) => collector.request(call, text(verb), path, () => base)) : { model: collector };
  });
}

/** An API of Redux Toolkit. Each endpoint's `query` gives what its `baseQuery` is called with. */
function reduxApi(baseQuery: Value, definition: Call): Value {
  const { evaluator } = definition;
  const endpoint = native((call) => {
    const request = evaluator.call(evaluator.member(call.args[0], "query"), [UNKNOWN], call);
    return request.type === "unknown" ? UNKNOWN : evaluator.call(baseQuery, [request], { ...call, outer: undefined });
  });
  const builder = namespace({ query: endpoint, mutation: endpoint, infiniteQuery: endpoint });
  evaluator.call(evaluator.member(definition.args[0], "endpoints"), [builder], definition);
  const api: Native = namespace({
    injectEndpoints: native((call) => reduxApi(baseQuery, call)),
    enhanceEndpoints: native(() => api),
  });
  return api;
}

/** The clients whose calls are not given a URL. */
export function typedClientLibraries(collector: Collector): Models {
  const createApi = native((call) => reduxApi(call.evaluator.member(call.args[0], "baseQuery"), call));
  return {
    "import:hono/client.hc": native(({ args }) => honoClient(collector, args[0])),
    ...alike(createApi, "@reduxjs/toolkit/query.createApi", "@reduxjs/toolkit/query/react.createApi"),
  };
}
