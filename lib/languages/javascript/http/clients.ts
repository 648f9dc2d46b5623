import { sharedDepth } from "../../../protocol/paths.ts";
import { object } from "../../evaluator/scope.ts";
import { alike, IDENTITY, merged, type Models, namespace } from "../../evaluator/builtins.ts";
import { concat, mapOptions } from "../../evaluator/options.ts";
import { text, textsOf } from "../../evaluator/strings.ts";
import { isFromParameter, isNothing, native, NOTHING, UNKNOWN } from "../../evaluator/values.ts";
import type { Call, Native, Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { AXIOS, client, JQUERY, known, KY, methodIn, OFETCH, OPENAPI } from "./instances.ts";

/** `new Request(url, options)`, which `fetch` takes in place of both. */
function requestObject(call: Call): Value {
  const [first = UNKNOWN, options] = call.args;
  const url = first.type === "object" ? call.evaluator.member(first, "url") : first;
  return object([["url", url], ["method", methodIn(options, call)]]);
}

function fetchWith(collector: Collector, call: Call): Value {
  return mapOptions(call.args[0] ?? UNKNOWN, (first) => {
    const [url, inner] = first.type === "object"
      ? [call.evaluator.member(first, "url"), methodIn(first, call)]
      : [first, NOTHING];
    const method = mapOptions(methodIn(call.args[1], call), (given) => isNothing(given) ? inner : given);
    return collector.request(call, method, url);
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

/** A URL may be given as a function, so that it is watched. */
function watchedUrl(call: Call): Value {
  const [url = UNKNOWN] = call.args;
  return url.type === "function" ? call.evaluator.call(url, [UNKNOWN, UNKNOWN], call) : url;
}

/** Nuxt's `useFetch` may be given its client. One that is made with a function takes its options from that. */
function useFetchWith(ofetch: Native, defaults?: Value): Native {
  return native((call) => {
    const { args: [, given = object()], evaluator } = call;
    const made = defaults?.type === "function" ? [given, evaluator.call(defaults, [given], call)] : [defaults, given];
    const options = defaults ? merged(made.flatMap((one) => one ?? [])) : given;
    const own = known(options, ["$fetch"]);
    return evaluator.call(own?.type === "native" ? own : ofetch, [watchedUrl(call), options], call);
  });
}

/** Without a fetcher of its own, SWR uses that of the nearest `<SWRConfig>`, or else one that is taken to get the key. */
function swr(collector: Collector): Native {
  const fetchers: { file: string; fetcher: Value }[] = [];
  const SWRConfig = native(({ args: [props], evaluator, site: { file } }) => {
    const fetcher = known(evaluator.member(props, "value"), ["fetcher"]);
    if (fetcher?.type === "function") fetchers.push({ file, fetcher });
    return UNKNOWN;
  });
  const useSWR = native((call) => {
    const { args: [, second], evaluator, site: { file } } = call;
    const own = second?.type === "object" || isNothing(second) ? known(second, ["fetcher"]) : second;
    return mapOptions(watchedUrl(call), (key) => {
      if (key.type === "constant") return UNKNOWN;
      if (own) return evaluator.call(own, [key, UNKNOWN], call);
      evaluator.calls.noteEffect(isFromParameter(key));
      // The config may be in a file that is read later.
      collector.atEnd(() => {
        const [nearest] = fetchers.toSorted((a, b) => sharedDepth(b.file, file) - sharedDepth(a.file, file));
        evaluator.calls.bounded(file, () => evaluator.call(nearest?.fetcher ?? handedFetch(collector), [key], call));
      });
      return UNKNOWN;
    });
  });
  return namespace({ SWRConfig }, useSWR);
}

/** The functions that make requests. */
export function clientLibraries(collector: Collector): Models {
  const fetch: Native = {
    ...native((call) => fetchWith(collector, call)),
    model: collector,
    isWrappable: true,
    instance: () => fetch,
  };
  const [get, post, methodFirst] = [collector.sender("GET"), collector.sender("POST"), collector.methodSender()];
  const [axios, nest, ky, ofetch, ajax] = [AXIOS, AXIOS, KY, OFETCH, JQUERY].map((style) => client(collector, style));
  // Its base URL is in the config of Nuxt's module, or in the environment.
  const nuxtAxios = client(collector, AXIOS, object([["baseURL", { type: "unknown", name: "$axios" }]]));
  const openapi = native(({ args }) => client(collector, OPENAPI, merged(args.slice(0, 1))));
  const useFetch = useFetchWith(ofetch);
  const angular = collector.client({ request: methodFirst });
  const jquery = collector.client({ ajax, getJSON: get });
  return {
    "fetch": fetch,
    "Request": native(requestObject),
    ...alike(fetch, "node-fetch", "isomorphic-fetch", "isomorphic-unfetch", "undici.fetch", "undici.request"),
    ...alike(fetch, "expo/fetch.fetch", "@microsoft/fetch-event-source.fetchEventSource"),
    ...alike(fetch, "react-admin.fetchUtils.fetchJson", "ra-core.fetchUtils.fetchJson"),
    "import:cross-fetch": namespace({ fetch }, fetch),
    ...alike(native((call) => nodeRequest(collector, call)), "http.get", "http.request", "https.get", "https.request"),
    "EventSource": get,
    "WebSocket": get,
    ...alike(namespace({ EventSource: get, WebSocket: get }, get), "eventsource", "ws", "reconnecting-websocket"),
    "navigator.sendBeacon": post,
    "XMLHttpRequest": native(() => namespace({ open: methodFirst })),
    "import:axios": namespace({ AxiosInstance: axios, Axios: axios, AxiosStatic: axios }, axios),
    "import:@nestjs/axios.HttpService": { type: "native", instance: () => namespace({ axiosRef: nest }, nest) },
    "$axios": nuxtAxios,
    "import:@nuxtjs/axios.NuxtAxiosInstance": nuxtAxios,
    ...alike(namespace({ KyInstance: ky, got: ky }, ky), "ky", "got"),
    "import:superagent": collector.client({ del: collector.sender("DELETE") }),
    "import:jquery": jquery,
    "jQuery": jquery,
    "$.ajax": ajax,
    "$.get": get,
    "$.getJSON": get,
    "$.post": post,
    "import:ofetch": namespace({ ofetch, $fetch: ofetch }),
    "$fetch": ofetch,
    "useFetch": useFetch,
    "useLazyFetch": useFetch,
    "createUseFetch": native(({ args }) => useFetchWith(ofetch, args[0])),
    "useRequestFetch": native(() => ofetch),
    ...alike(swr(collector), "swr", "swr/immutable", "swr/infinite", "swr/mutation"),
    ...alike(openapi, "@reduxjs/toolkit/query.fetchBaseQuery", "@reduxjs/toolkit/query/react.fetchBaseQuery"),
    ...alike(openapi, "openapi-fetch", "@hey-api/client-fetch.createClient", "@hey-api/client-axios.createClient"),
    ...alike(IDENTITY, "@hey-api/client-fetch.createConfig", "@hey-api/client-axios.createConfig"),
    "import:@angular/common/http.HttpClient": { type: "native", instance: () => angular },
    "import:@angular/common/http.httpResource": useFetch,
  };
}
