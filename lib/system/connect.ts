import type { Findings, FoundRoute } from "../languages/http/reader.ts";
import { sharedDepth } from "../protocol/paths.ts";
import { byPlace, NO_SYSTEM, placeText, type Route, type System } from "../protocol/system.ts";
import { compareText, count, listed } from "../text/words.ts";
import { attribute } from "./attribution.ts";
import { Destinations } from "./destinations.ts";

function distinct<Item>(items: Item[], keyOf: (item: Item) => string = (item) => JSON.stringify(item)): Item[] {
  return [...Map.groupBy(items, keyOf).values()].map(([first]) => first);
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
  const system: System = {
    ...NO_SYSTEM,
    routes: [...routes.values()],
    unmatched: [],
    outside: [],
    unresolved: [],
    caveats: [],
  };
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
    ...NO_SYSTEM,
    routes: system.routes,
    unmatched: distinct(system.unmatched, (one) => `${one.method} ${placeText(one)}`).sort(byPlace),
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
