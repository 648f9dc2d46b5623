import { namespace } from "../../evaluator/builtins.ts";
import { concat, isNothing, type Native, native, text, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { methodNamed } from "../../http/reader.ts";
import { argument } from "../evaluator/standard.ts";

/** requests, httpx, aiohttp and urllib3 are all called alike, as a module and as a session. */
function session(collector: Collector, given?: Value, members: Record<string, Value> = {}): Native {
  let base = given;
  const request = native((call) =>
    collector.request(call, argument(call, 0, "method") ?? UNKNOWN, argument(call, 1, "url"), () => base)
  );
  return namespace({
    request,
    stream: request,
    build_request: request,
    urlopen: request,
    putrequest: request,
    ...members,
  }, {
    model: collector,
    set(key, value): void {
      if (key === "base_url") base = value;
    },
    get(key): Value | undefined {
      const verb = methodNamed(key);
      return verb
        ? native((call) => collector.request(call, text(verb), argument(call, 0, "url"), () => base))
        : undefined;
    },
  });
}

export function clientLibraries(collector: Collector): Record<string, Value> {
  const maker = (baseAt: number): Native => ({
    type: "native",
    call: (call) => session(collector, argument(call, baseAt, "base_url")),
    instance: () => session(collector, { type: "unknown", source: "parameter", name: "<client>" }),
  });
  const [plain, based] = [{ ...maker(Infinity), instance: () => session(collector) }, maker(Infinity)];
  const described = native((call) =>
    collector.request(call, argument(call, 0, "method") ?? UNKNOWN, argument(call, 1, "url"))
  );
  const opened = native((call) => {
    const [url, data] = [argument(call, 0, "url") ?? UNKNOWN, argument(call, 1, "data")];
    if (url.type !== "native") {
      collector.request(call, call.named.get("method") ?? text(isNothing(data) ? "GET" : "POST"), url);
    }
    return { type: "native" };
  });
  const pool = session(collector);
  /** A connection is given its host apart from the path. */
  const connection = native((made) =>
    session(collector, concat([text("http://"), argument(made, 0, "host") ?? UNKNOWN]))
  );
  const pools = { ...native(() => pool), instance: () => pool };
  return {
    "import:urllib3": session(collector, undefined, {
      PoolManager: pools,
      ProxyManager: pools,
      HTTPConnectionPool: connection,
      HTTPSConnectionPool: connection,
    }),
    "import:http.client.HTTPConnection": connection,
    "import:http.client.HTTPSConnection": connection,
    "import:requests": session(collector, undefined, { Session: plain, session: plain, Request: described }),
    "import:httpx": session(collector, undefined, { Client: based, AsyncClient: based, Request: described }),
    "import:aiohttp.ClientSession": maker(0),
    "import:urllib.request.urlopen": opened,
    "import:urllib.request.Request": opened,
  };
}
