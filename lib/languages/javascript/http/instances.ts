import { object } from "../../evaluator/scope.ts";
import { merged, namespace } from "../../evaluator/builtins.ts";
import { mapOptions } from "../../evaluator/options.ts";
import { resolveUrl } from "../../evaluator/string_functions.ts";
import { stringOf, text } from "../../evaluator/strings.ts";
import { isNothing, native, NOTHING, supplied, UNKNOWN } from "../../evaluator/values.ts";
import type { Call, Native, ObjectValue, Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { methodNamed } from "../../http/reader.ts";
import type { Base } from "../../http/requests.ts";

/** How one library's clients are called: `client(url, options)`, `client.get(url)` and `client.create(options)`. */
interface ClientStyle {
  /** The options that may hold the base URL. */
  base: string[];
  /** What goes before a URL, where that is not simply the base URL. */
  startOf?(url: string, option: (...keys: string[]) => Value | undefined): Value | undefined;
  /** Which argument of `post`, `put` and `patch` has the options, if a body comes before them. */
  optionsAt?: number;
  /** Another name for the option `method`. */
  method?: string;
}

export const AXIOS: ClientStyle = { base: ["baseURL"], optionsAt: 2 };
export const JQUERY: ClientStyle = { base: [], method: "type" };
export const KY: ClientStyle = {
  base: ["prefixUrl", "prefix"],
  // Against `baseUrl`, a URL is resolved as a link is.
  startOf(url, option) {
    const [prefix, base] = [option(...this.base), option("baseUrl")];
    const whole = stringOf(base);
    if (!base || (!prefix && whole === undefined)) return prefix ?? base;
    const from = whole?.startsWith("/") ? text(`http://localhost${whole}`) : base;
    return resolveUrl(prefix ?? text(url.startsWith("/") ? "/" : "."), from);
  },
};
export const OFETCH: ClientStyle = {
  base: ["baseURL"],
  // A URL that starts with the base does not get it again.
  startOf(url, option) {
    const start = stringOf(option("baseURL"))?.replace(/\/?$/, "/");
    return start && url.replace(/\?|$/, "/").startsWith(start) ? undefined : option("baseURL");
  },
};
export const OPENAPI: ClientStyle = { base: ["baseUrl", "baseURL"] };

/** A field that is known to be set. Options that are handed on from a caller seldom hold a base URL. */
export function known(options: Value | undefined, keys: string[]): Value | undefined {
  if (options?.type === "oneOf") return options.options.map((one) => known(one, keys)).find(Boolean);
  return options?.type === "object"
    ? keys.map((key) => options.fields.read(key)).find((one) => !isNothing(one))
    : undefined;
}

export function methodIn(options: Value | undefined, { evaluator }: Call): Value {
  return options ? evaluator.member(options, "method") : NOTHING;
}

/** A client with defaults and interceptors of its own, such as an instance of axios. */
export function client(collector: Collector, style: ClientStyle, defaults: ObjectValue = object()): Native {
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
      const option = (...keys: string[]): Value | undefined =>
        known(config, keys) ?? known(options, keys) ?? known(defaults, keys);
      const base: Base = (path) => style.startOf ? style.startOf(path, option) : option(...style.base);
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
    instance: () => client(collector, style, object([[style.base[0], supplied("<client>")]])),
    get(key): Value | undefined {
      const verb = methodNamed(key.replace(/Form$|^\$/, ""));
      const at = /^P/.test(verb ?? "") ? style.optionsAt ?? 1 : 1;
      return verb ? native((call) => send(call, call.args[0] ?? UNKNOWN, call.args[at], verb)) : undefined;
    },
  });
}
