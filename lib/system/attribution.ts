import { type FoundRequest, type FoundRoute, HOLE } from "../languages/http/reader.ts";
import { type Place, placeText } from "../protocol/system.ts";
import { type Destination, type Destinations, isFallback } from "./destinations.ts";

/** A request as it is seen from one function, with unknown arguments. */
interface Sighting {
  stack: Place[];
  /** One for each start of the stack: the library's call alone, then with its caller, and so on. */
  keys: string[];
  destination: Destination;
  hasHole: boolean;
}

export interface Placed {
  place: Place;
  destination: Destination;
}

function sightingOf(request: FoundRequest, destinations: Destinations): Sighting {
  const { stack, url } = request;
  const keys: string[] = [];
  for (const site of stack) keys.push(`${keys.at(-1) ?? ""}${placeText(site)}\0`);
  return { stack, keys, destination: destinations.of(request), hasHole: url.includes(HOLE) };
}

function isSame(a: Destination, b: Destination): boolean {
  if (a.type === "routes" && b.type === "routes") return a.routes[0] === b.routes[0];
  return a.type === "outside" && b.type === "outside" ? a.host === b.host : a.type === b.type;
}

/** Leaves out each sighting that one of `callers` repeats from further up the call stack. */
function outermost(sightings: Sighting[], callers: Sighting[]): Sighting[] {
  const called = new Set(callers.flatMap(({ keys }) => keys.slice(0, -1)));
  return sightings.filter(({ keys }) => !called.has(keys[keys.length - 1]));
}

function routeOf({ destination }: Sighting): FoundRoute | undefined {
  return destination.type === "routes" ? destination.routes[0] : undefined;
}

/**
 * In `/reports/${type}` the hole may fit a route's parameter, and yet choose among other routes. Where callers show it
 * to reach several of those, a request that leaves it open is unknown.
 */
function withoutChoices(all: Sighting[]): Sighting[] {
  const [own, ofCallers] = [new Map<string, Set<unknown>>(), new Map<string, Set<unknown>>()];
  for (const sighting of all.filter(routeOf)) {
    sighting.keys.forEach((key, at, { length }) =>
      (at === length - 1 ? own : ofCallers).getOrInsertComputed(key, () => new Set()).add(routeOf(sighting))
    );
  }
  const choices = new Set(
    [...own].filter(([key, routes]) => (ofCallers.get(key)?.difference(routes).size ?? 0) > 1).map(([key]) => key),
  );
  return all.map((one) =>
    one.hasHole && one.keys.some((key) => choices.has(key) && own.get(key)?.has(routeOf(one)))
      ? { ...one, destination: { type: "unknown" } }
      : one
  );
}

/**
 * Puts each request at the innermost call that already knows where it goes. A wrapper's own call of `fetch` does not,
 * so it counts at the wrapper's callers. A function that only lacks an id does, so its callers add nothing.
 */
function placeKnown(known: Sighting[]): (Placed & { wrappers: Place[] })[] {
  const byStack = Map.groupBy(known, ({ keys }) => keys.at(-1));
  const procedures = Map.groupBy(known.filter((one) => routeOf(one)?.method === "RPC"), ({ keys }) => keys[0]);
  return outermost(known, known).map(({ stack, keys, destination }) => {
    const agrees = (other: Sighting): boolean => isSame(other.destination, destination);
    // A call that always names one procedure is the request, though its client came from a caller.
    const at = procedures.get(keys[0])?.every(agrees) ? 0 : keys.findIndex((key) => byStack.get(key)?.some(agrees));
    return { place: stack[at], wrappers: stack.slice(0, at), destination };
  });
}

function isMiss({ destination }: Placed): boolean {
  return destination.type === "unmatched" || isFallback(destination);
}

/** The place at which each request counts, with where it goes. */
export function attribute(requests: FoundRequest[], destinations: Destinations): Placed[] {
  const all = withoutChoices(requests.map((one) => sightingOf(one, destinations)));
  const unknown = all.filter(({ destination }) => destination.type === "unknown");
  const placed = placeKnown(all.filter(({ destination }) => destination.type !== "unknown"));
  // Both sides of an unknown test are taken, and some mixes of them never happen. So a call that is known to reach a
  // route is not also unmatched, and one that is known to go anywhere is not also unknown.
  const hits = placed.filter((one) => one.destination.type === "routes" && !isMiss(one));
  const [matched, settled] = [hits, placed].map((some) => new Set(some.map(({ place }) => placeText(place))));
  const wrappers = new Set(placed.flatMap(({ wrappers }) => wrappers.map(placeText)));
  const unsettled = outermost(unknown, all).flatMap(({ stack, destination }) => {
    const place = stack.find((site) => !wrappers.has(placeText(site)));
    return place && !stack.some((site) => settled.has(placeText(site))) ? [{ place, destination }] : [];
  });
  return [...placed.filter((one) => !isMiss(one) || !matched.has(placeText(one.place))), ...unsettled];
}
