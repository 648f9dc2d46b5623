import { alike, argument, makerOf, type Models, namespace } from "../../evaluator/builtins.ts";
import { concat } from "../../evaluator/options.ts";
import { resolveUrl } from "../../evaluator/string_functions.ts";
import { text } from "../../evaluator/strings.ts";
import { isNothing, type Native, native, supplied, UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import type { Base } from "../../http/requests.ts";

/**
 * requests, httpx, aiohttp and urllib3 are all called alike, as a module and as a session. Where it `resolves` a URL as
 * a link, one that starts with a slash loses the path of the base.
 */
function session(collector: Collector, given?: Value, members: Record<string, Value> = {}, resolves = false): Native {
  let base = given;
  const startOf: Base = (url) =>
    resolves && base?.type === "text" && url[0] === "/" ? resolveUrl(text("/"), base) : base;
  const request = collector.methodSender(0, startOf);
  const senders = { request, stream: request, build_request: request, urlopen: request, putrequest: request };
  return {
    ...collector.client({ ...senders, ws_connect: collector.sender("GET", startOf), ...members }, startOf),
    set(key, value): void {
      if (key === "base_url") base = value;
    },
  };
}

export function clientLibraries(collector: Collector): Models {
  const maker = (resolves: boolean): Native => ({
    type: "native",
    call: (call) => session(collector, argument(call, 0, "base_url"), {}, resolves),
    instance: () => session(collector, supplied("<client>")),
  });
  const [plain, based] = [makerOf(() => session(collector)), maker(false)];
  const described = collector.methodSender();
  const opened = native((call) => {
    const [url, data] = [argument(call, 0, "url") ?? UNKNOWN, argument(call, 1, "data")];
    if (url.type !== "native") {
      collector.request(call, call.named.get("method") ?? text(isNothing(data) ? "GET" : "POST"), url);
    }
    return { type: "native" };
  });
  /** A connection is given its host apart from the path. */
  const connection = native((made) =>
    session(collector, concat([text("http://"), argument(made, 0, "host") ?? UNKNOWN]))
  );
  const requests = session(collector, undefined, { Session: plain, session: plain, Request: described });
  return {
    "import:urllib3": session(collector, undefined, {
      PoolManager: plain,
      ProxyManager: plain,
      HTTPConnectionPool: connection,
      HTTPSConnectionPool: connection,
    }),
    ...alike(connection, "http.client.HTTPConnection", "http.client.HTTPSConnection"),
    "import:requests": namespace({ api: requests, sessions: requests }, requests),
    ...alike(requests, "requests.api", "requests.sessions"),
    "import:httpx": session(collector, undefined, { Client: based, AsyncClient: based, Request: described }),
    ...alike(maker(true), "aiohttp.ClientSession", "aiohttp.client.ClientSession"),
    "import:aiohttp.request": described,
    ...alike(opened, "urllib.request.urlopen", "urllib.request.Request"),
  };
}
