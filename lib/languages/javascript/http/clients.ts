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
  type ObjectValue,
  text,
  textsOf,
  UNKNOWN,
  type Value,
} from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { methodNamed } from "../../http/reader.ts";

/** How one library's clients are called: `client(url, options)`, `client.get(url)` and `client.create(options)`. */
interface ClientStyle {
  /** The options that may hold the base URL. */
  base: string[];
  /** Which argument of `post`, `put` and `patch` has the options, if a body comes before them. */
  optionsAt?: number;
  /** Another name for the option `method`. */
  method?: string;
}

const AXIOS: ClientStyle = { base: ["baseURL"], optionsAt: 2 };
const JQUERY: ClientStyle = { base: [], method: "type" };
const KY: ClientStyle = { base: ["prefixUrl", "prefix", "baseUrl"] };
const OFETCH: ClientStyle = { base: ["baseURL"] };
const OPENAPI: ClientStyle = { base: ["baseUrl", "baseURL"] };

/** A field that is known to be set. Options that are handed on from a caller seldom hold a base URL. */
function known(options: Value | undefined, keys: string[]): Value | undefined {
  if (options?.type === "oneOf") return options.options.map((one) => known(one, keys)).find(Boolean);
  return options?.type === "object"
    ? keys.map((key) => options.fields.read(key)).find((one) => !isNothing(one))
    : undefined;
}

function methodIn(options: Value | undefined, { evaluator }: Call): Value {
  return options ? evaluator.member(options, "method") : NOTHING;
}

function client(collector: Collector, style: ClientStyle, defaults: ObjectValue = object()): Native {
  const interceptors = new Map<object, Value>();
  const send = (call: Call, first: Value, rest: Value | undefined, verb?: string): Value =>
    mapOptions(first, (one) => {
      const isConfig = one.type === "object" ||
        (one.type === "unknown" && (style === AXIOS || style === JQUERY) && !verb && !rest);
      const [url, options] = isConfig ? [call.evaluator.member(one, "url"), one] : [one, rest];
      const method = verb ? text(verb) : mapOptions(
        known(options, style.method ? [style.method] : []) ?? methodIn(options, call),
        (given) => isNothing(given) ? known(defaults, ["method"]) ?? given : given,
      );
      // An interceptor may change the URL.
      const config: ObjectValue = { ...object([["url", url], ["method", method]]), others: UNKNOWN };
      for (const interceptor of interceptors.values()) call.evaluator.call(interceptor, [config], call);
      const base = (): Value | undefined =>
        known(config, style.base) ?? known(options, style.base) ?? known(defaults, style.base);
      return collector.request(call, method, config.fields.read("url"), base);
    });
  const request = native((call) => send(call, call.args[0] ?? UNKNOWN, call.args[1]));
  const create = native(({ args }) => client(collector, style, merged([defaults, ...args.slice(0, 1)])));
  // Plain writes, so that a base URL that a function sets outlasts the reading of that function.
  const set = (key: string, value: Value): void => void defaults.fields.set(key, value);
  const setConfig = native(({ args }) => {
    const base = known(args[0], style.base);
    if (base) set(style.base[0], base);
    return NOTHING;
  });
  const members = {
    request,
    raw: request,
    create,
    extend: create,
    setConfig,
    interceptors: namespace({
      request: namespace({
        use: native(({ args: [interceptor] }) => {
          if (interceptor?.type === "function") interceptors.set(interceptor.node, interceptor);
          return UNKNOWN;
        }),
      }),
    }),
    defaults: { type: "native", set, get: (key) => defaults.fields.read(key) } satisfies Native,
  };
  return namespace(members, {
    model: defaults,
    isWrappable: true,
    call: request.call,
    instance: () =>
      client(collector, style, object([[style.base[0], { type: "unknown", source: "parameter", name: "<client>" }]])),
    get(key): Value | undefined {
      const verb = methodNamed(key.replace(/Form$|^\$/, ""));
      const at = /^P/.test(verb ?? "") ? style.optionsAt ?? 1 : 1;
      return verb ? native((call) => send(call, call.args[0] ?? UNKNOWN, call.args[at], verb)) : undefined;
    },
  });
}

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
  const host = known(first, ["hostname", "host"]) ?? first.others ?? text("localhost");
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
  const always = (method: string): Native => native((call) => collector.request(call, text(method), call.args[0]));
  const methodFirst = native((call) => collector.request(call, call.args[0] ?? UNKNOWN, call.args[1]));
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
  const byVerb = (extra: Record<string, Value> = {}): Native =>
    namespace(extra, {
      model: collector,
      get(key): Value | undefined {
        const verb = methodNamed(key);
        return verb ? always(verb) : undefined;
      },
    });
  const [opened, node] = [always("GET"), native((call) => nodeRequest(collector, call))];
  const angular = byVerb({ request: methodFirst });
  const jquery = byVerb({ ajax: client(collector, JQUERY), getJSON: always("GET") });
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
    "import:superagent": byVerb({ del: always("DELETE") }),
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
