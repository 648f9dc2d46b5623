import type { Findings, FoundRequest, FoundRoute } from "../languages/http/reader.ts";
import { sharedDepth } from "../protocol/paths.ts";
import { type Place, placeText, type Route, type System } from "../protocol/system.ts";
import { compareText, count, listed } from "../text/words.ts";
import { type Destination, Destinations } from "./destinations.ts";

function byPlace(a: Place, b: Place): number {
  return compareText(a.file, b.file) || a.line - b.line;
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string = (item) => JSON.stringify(item)): Item[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
}

function isSame(a: Destination, b: Destination): boolean {
  if (a.type === "routes" && b.type === "routes") return a.routes[0] === b.routes[0];
  return a.type === "outside" && b.type === "outside" ? a.host === b.host : a.type === b.type;
}

/**
 * Puts each request at the innermost call that already knows where it goes. A wrapper's own call of `fetch` does not,
 * so it counts at the wrapper's callers; a function that only lacks an id does, so its callers add nothing.
 */
function attribute(requests: FoundRequest[], destinations: Destinations): [Place, Destination][] {
  const keysOf = ({ stack }: FoundRequest): string[] => {
    let key = "";
    return stack.map((site) => {
      key += `${placeText(site)}\0`;
      return key;
    });
  };
  const all = requests.map((request) => ({
    stack: request.stack,
    keys: keysOf(request),
    destination: destinations.of(request),
  }));
  const byStack = Map.groupBy(all, ({ keys }) => keys.at(-1));
  const called = new Set(all.flatMap(({ keys }) => keys.slice(0, -1)));
  const outermost = all.filter(({ keys }) => !called.has(keys[keys.length - 1]));
  const placed = outermost.map(({ stack, keys, destination }): [Place, Destination] => {
    const knows = (key: string): boolean =>
      byStack.get(key)?.some((other) => isSame(other.destination, destination)) ?? false;
    return [stack[keys.findIndex(knows)], destination];
  });
  const settled = new Set(
    all.filter(({ destination }) => destination.type !== "unknown").flatMap(({ stack }) =>
      stack.slice(-1).map(placeText)
    ),
  );
  return placed.filter(([, { type }], at) =>
    type !== "unknown" || !outermost[at].stack.some((site) => settled.has(placeText(site)))
  );
}

function publicRoute({ method, pattern, file, line, framework, handler }: FoundRoute): Route {
  return {
    method,
    path: pattern.replace("{*}", "").replace(/\{[*?]/g, "{"),
    file,
    line,
    framework,
    ...handler && { handler },
    clients: [],
  };
}

/** Joins what the languages found into routes, each with the requests that reach it. */
export function connect(findings: Findings[], files: readonly string[]): System {
  const all = findings.flatMap(({ routes }) => routes).sort((a, b) => Number(!a.handler) - Number(!b.handler));
  const found = distinct(
    all,
    ({ method, pattern, file, isAdrift }) => `${method} ${pattern} ${file} ${isAdrift === true}`,
  );
  const served = new Set(found.filter(({ isAdrift }) => !isAdrift).map(({ pattern }) => pattern));
  const adrift = found.filter(({ isAdrift, method, pattern }) =>
    isAdrift && !(method === "RPC" && served.has(pattern))
  );
  const routes = new Map(
    found.filter(({ isAdrift, isLibrary }) => !isAdrift && !isLibrary).map((route) => [route, publicRoute(route)]),
  );
  const requests = findings.flatMap(({ requests }) => requests);
  const system: System = { routes: [...routes.values()], unmatched: [], outside: [], unresolved: [], caveats: [] };
  for (const [place, destination] of attribute(requests, new Destinations(found, requests, files))) {
    if (destination.type === "routes") {
      // Of two apps that serve one path, a request is taken to go to the nearer.
      const [nearest] = destination.routes.toSorted((a, b) =>
        sharedDepth(b.file, place.file) - sharedDepth(a.file, place.file)
      );
      routes.get(nearest)?.clients.push(place);
    } else if (destination.type === "unmatched") {
      system.unmatched.push({ ...place, method: destination.method, path: destination.path });
    } else if (destination.type === "outside") system.outside.push({ ...place, host: destination.host });
    else if (destination.type === "unknown") system.unresolved.push(place);
  }
  for (const route of system.routes) route.clients = distinct(route.clients).sort(byPlace);
  system.routes.sort((a, b) => compareText(a.path, b.path) || compareText(a.method, b.method) || byPlace(a, b));
  const unresolved = distinct(system.unresolved).sort(byPlace);
  const libraries = found.filter(({ isLibrary }) => isLibrary).map(placeText);
  const lost = distinct(adrift.map(placeText));
  return {
    routes: system.routes,
    unmatched: distinct(system.unmatched).sort(byPlace),
    outside: distinct(system.outside).sort(byPlace),
    unresolved,
    caveats: [
      ...findings.flatMap(({ caveats }) => caveats),
      ...libraries.length > 0 ? [`The routes that libraries add at ${listed(libraries)} are not listed.`] : [],
      ...lost.length > 0
        ? [`The full path of ${count(lost.length, "route")} could not be worked out: ${listed(lost)}.`]
        : [],
      ...unresolved.length > 0
        ? [
          `The route of ${count(unresolved.length, "request")} could not be worked out: ${
            listed(unresolved.map(placeText))
          }.`,
        ]
        : [],
    ],
  };
}
