import type { Findings, FoundRoute } from "../languages/http/reader.ts";
import { sharedDepth } from "../protocol/paths.ts";
import { isRouteFile, unresolvedCaveat } from "../protocol/routes.ts";
import { byPlace, NO_SYSTEM, placeText, type Route, sortedPlaces, type System } from "../protocol/system.ts";
import { compareText, count, listed } from "../text/words.ts";
import { attribute, type Placed } from "./attribution.ts";
import { Destinations } from "./destinations.ts";
import { distinct } from "../text/distinct.ts";

function publicRoute({ method, pattern, file, line, framework, handler }: FoundRoute): Route {
  const path = pattern.replace("{*}", "").replace(/\{[*?]/g, "{");
  return { method, path, file, line, framework, ...handler && { handler }, clients: [] };
}

type Requests = Pick<System, "unmatched" | "outside" | "unresolved">;

/** Adds each request to the clients of its route, and sorts the rest by why they have none. */
function deliver(placed: Placed[], routes: Map<FoundRoute, Route>): Requests {
  const { unmatched, outside, unresolved }: Requests = { unmatched: [], outside: [], unresolved: [] };
  for (const { place, destination } of placed) {
    if (destination.type === "routes") {
      // Of two apps that serve one path, a request is taken to go to the nearer.
      const [nearest] = destination.routes.toSorted((a, b) =>
        sharedDepth(b.file, place.file) - sharedDepth(a.file, place.file)
      );
      routes.get(nearest)?.clients.push(place);
    } else if (destination.type === "unmatched") {
      unmatched.push({ ...place, method: destination.method, path: destination.path });
    } else if (destination.type === "outside") outside.push({ ...place, host: destination.host });
    else if (destination.type === "unknown") unresolved.push(place);
  }
  for (const route of routes.values()) route.clients = sortedPlaces(route.clients);
  return {
    unmatched: distinct(unmatched, (one) => `${one.method} ${placeText(one)}`).sort(byPlace),
    outside: distinct(outside).sort(byPlace),
    unresolved: sortedPlaces(unresolved),
  };
}

/** Joins what the languages found into routes, each with the requests that reach it. */
export function connect(findings: Findings[], files: readonly string[]): System {
  const all = findings.flatMap(({ routes }) => routes).sort((a, b) => Number(!a.handler) - Number(!b.handler));
  // Routes whose path is unknown may differ in that alone.
  const found = distinct(all, (one) => `${one.method} ${one.pattern} ${one.isAdrift ? placeText(one) : one.file}`);
  const served = new Set(found.filter(({ isAdrift }) => !isAdrift).map(({ pattern }) => pattern));
  // An export that looks like a route of its own may be the handler that a route file passes on.
  const passedOn = new Set(
    found.flatMap(({ method, file, handler }) =>
      handler && handler.file !== file && isRouteFile(file) ? `${method} ${handler.file}` : []
    ),
  );
  const isPlaced = ({ method, pattern, framework, file }: FoundRoute): boolean =>
    method === "RPC" ? served.has(pattern) : !pattern && !framework && passedOn.has(`${method} ${file}`);
  const adrift = found.filter((route) => route.isAdrift && !isPlaced(route));
  const routes = new Map(
    found.filter(({ isAdrift, isLibrary }) => !isAdrift && !isLibrary).map((route) => [route, publicRoute(route)]),
  );
  const requests = findings.flatMap(({ requests }) => requests);
  const delivered = deliver(attribute(requests, new Destinations(found, requests, files)), routes);
  const libraries = found.filter(({ isLibrary }) => isLibrary).map(placeText);
  const unplaced = distinct(adrift.map(placeText));
  return {
    ...NO_SYSTEM,
    routes: [...routes.values()].sort((a, b) =>
      compareText(a.path, b.path) || compareText(a.method, b.method) || byPlace(a, b)
    ),
    ...delivered,
    caveats: [
      ...findings.flatMap(({ caveats }) => caveats),
      ...libraries.length > 0 ? [`The routes that libraries add at ${listed(libraries)} are not listed.`] : [],
      ...unplaced.length > 0
        ? [`The full path of ${count(unplaced.length, "route")} could not be worked out: ${listed(unplaced)}.`]
        : [],
      ...delivered.unresolved.length > 0 ? [unresolvedCaveat(delivered.unresolved)] : [],
    ],
  };
}
