import { IDENTITY, merged, namespace } from "../../evaluator/builtins.ts";
import { object } from "../../evaluator/scope.ts";
import {
  type Call,
  concat,
  isNothing,
  mapOptions,
  type Native,
  native,
  NOTHING,
  text,
  textsOf,
  UNKNOWN,
  type Value,
} from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { AXIOS, client, JQUERY, known, KY, methodIn, OFETCH, OPENAPI } from "./instances.ts";

/** `new Request(url, options)`, which `fetch` takes in place of both. */
function requestObject(call: Call): Value {
  const [url = UNKNOWN, options] = call.args;
  return object([["url", url.type === "object" ? call.evaluator.member(url, "url") : url], [
    "method",
    methodIn(options, call),
  ]]);
}

function fetchWith(collector: Collector, call: Call): Value {
  return mapOptions(call.args[0] ?? UNKNOWN, (first) => {
    const [url, inner] = first.type === "object"
      ? [call.evaluator.member(first, "url"), methodIn(first, call)]
      : [first, NOTHING];
    return collector.request(
      call,
      mapOptions(methodIn(call.args[1], call), (given) => isNothing(given) ? inner : given),
      url,
    );
  });
}

/** Node's `http.request` takes a URL, options that hold its parts, or both. */
function nodeRequest(collector: Collector, call: Call): Value {
  const [first = UNKNOWN, second] = call.args;
  call.evaluator.calls.handOver(call.args);
  if (first.type !== "object") {
    return collector.request(call, second?.type === "function" ? NOTHING : methodIn(second, call), first);
  }
  const nearby = known(first, ["socketPath"]) ? UNKNOWN : text("localhost");
  const host = known(first, ["hostname", "host"]) ?? first.others ?? nearby;
  const url = concat([text("//"), host, known(first, ["path"]) ?? first.others ?? text("/")]);
  return collector.request(call, methodIn(first, call), url);
}

/** The `fetch` that a framework hands to a function, as SvelteKit does. Only a URL tells it from another method. */
export function handedFetch(collector: Collector): Native {
  return native((call) => {
    const isUrl = textsOf(call.args[0] ?? UNKNOWN).some(({ parts }) =>
      parts.some((part) => typeof part === "string" && part.includes("/"))
    );
    if (isUrl) return fetchWith(collector, call);
    call.evaluator.calls.noteEffect(true);
    return UNKNOWN;
  });
}

/** The functions that make requests, by the names that the evaluator gives them. */
export function clientLibraries(collector: Collector): Record<string, Value> {
  const fetch: Native = {
    ...native((call) => fetchWith(collector, call)),
    model: collector,
    isWrappable: true,
    instance: () => fetch,
  };
  const always = (method: string): Native => collector.sender(method);
  const methodFirst = collector.methodSender();
  const [axios, nest, ky, ofetch] = [AXIOS, AXIOS, KY, OFETCH].map((style) => client(collector, style));
  // Its base URL is in the config of Nuxt's module, or in the environment.
  const nuxtAxios = client(collector, AXIOS, object([["baseURL", { type: "unknown", name: "$axios" }]]));
  const openapi = native(({ args }) => client(collector, OPENAPI, merged(args.slice(0, 1))));
  // A URL may be given as a function, so that it is watched.
  const useFetch = native((call) => {
    const [url = UNKNOWN, ...rest] = call.args;
    return call.evaluator.call(
      ofetch,
      [url.type === "function" ? call.evaluator.call(url, [], call) : url, ...rest],
      call,
    );
  });
  const swr = native((call) => {
    const [key = UNKNOWN, fetcher] = call.args;
    const url = key.type === "function" ? call.evaluator.call(key, [UNKNOWN, UNKNOWN], call) : key;
    return mapOptions(url, (one) => {
      if (one.type === "constant") return UNKNOWN;
      // Without one of its own, it uses the app's fetcher, which is taken to get the key.
      return fetcher && fetcher.type !== "object"
        ? call.evaluator.call(fetcher, [one, UNKNOWN], call)
        : call.evaluator.call(handedFetch(collector), [one], call);
    });
  });
  const [opened, node] = [always("GET"), native((call) => nodeRequest(collector, call))];
  const angular = collector.client({ request: methodFirst });
  const jquery = collector.client({ ajax: client(collector, JQUERY), getJSON: always("GET") });
  return {
    "fetch": fetch,
    "import:node-fetch": fetch,
    "import:cross-fetch": namespace({ fetch }, fetch),
    "import:isomorphic-fetch": fetch,
    "import:isomorphic-unfetch": fetch,
    "import:undici.fetch": fetch,
    "import:expo/fetch.fetch": fetch,
    "import:undici.request": fetch,
    "Request": native(requestObject),
    "import:@microsoft/fetch-event-source.fetchEventSource": fetch,
    "import:react-admin.fetchUtils.fetchJson": fetch,
    "import:ra-core.fetchUtils.fetchJson": fetch,
    "import:http.get": node,
    "import:http.request": node,
    "import:https.get": node,
    "import:https.request": node,
    "EventSource": opened,
    "import:eventsource": namespace({ EventSource: opened }, opened),
    "WebSocket": opened,
    "import:ws": namespace({ WebSocket: opened }, opened),
    "import:reconnecting-websocket": opened,
    "navigator.sendBeacon": always("POST"),
    "XMLHttpRequest": native(() => namespace({ open: methodFirst })),
    "import:axios": namespace({ AxiosInstance: axios, Axios: axios, AxiosStatic: axios }, axios),
    "import:@nestjs/axios.HttpService": { type: "native", instance: () => namespace({ axiosRef: nest }, nest) },
    "$axios": nuxtAxios,
    "import:@nuxtjs/axios.NuxtAxiosInstance": nuxtAxios,
    "import:ky": namespace({ KyInstance: ky }, ky),
    "import:got": namespace({ got: ky }, ky),
    "import:superagent": collector.client({ del: always("DELETE") }),
    "import:jquery": jquery,
    "jQuery": jquery,
    "$.ajax": client(collector, JQUERY),
    "$.get": always("GET"),
    "$.getJSON": always("GET"),
    "$.post": always("POST"),
    "import:ofetch": namespace({ ofetch, $fetch: ofetch }),
    "$fetch": ofetch,
    "useFetch": useFetch,
    "useLazyFetch": useFetch,
    "useRequestFetch": native(() => ofetch),
    "import:swr": swr,
    "import:swr/immutable": swr,
    "import:swr/infinite": swr,
    "import:swr/mutation": swr,
    "import:@reduxjs/toolkit/query.fetchBaseQuery": openapi,
    "import:@reduxjs/toolkit/query/react.fetchBaseQuery": openapi,
    "import:openapi-fetch": openapi,
    "import:@hey-api/client-fetch.createClient": openapi,
    "import:@hey-api/client-axios.createClient": openapi,
    "import:@hey-api/client-fetch.createConfig": IDENTITY,
    "import:@hey-api/client-axios.createConfig": IDENTITY,
    "import:@angular/common/http.HttpClient": { type: "native", instance: () => angular },
  };
}
