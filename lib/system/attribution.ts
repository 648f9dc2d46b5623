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

function keysOf(stack: Place[]): string[] {
  let key = "";
  return stack.map((site) => {
    key += `${placeText(site)}\0`;
    return key;
  });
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

function sitesOf(stacks: Place[][]): Set<string> {
  return new Set(stacks.flat().map(placeText));
}

/**
 * Puts each request at the innermost call that already knows where it goes. A wrapper's own call of `fetch` does not,
 * so it counts at the wrapper's callers. A function that only lacks an id does, so its callers add nothing.
 */
export function attribute(requests: FoundRequest[], destinations: Destinations): [Place, Destination][] {
  const all = withoutChoices(
    requests.map((one) => ({
      stack: one.stack,
      keys: keysOf(one.stack),
      destination: destinations.of(one),
      hasHole: one.url.includes(HOLE),
    })),
  );
  const { known = [], unknown = [] } = Object.groupBy(
    all,
    ({ destination }) => destination.type === "unknown" ? "unknown" : "known",
  );
  const byStack = Map.groupBy(known, ({ keys }) => keys.at(-1));
  const procedures = Map.groupBy(known.filter((one) => routeOf(one)?.method === "RPC"), ({ keys }) => keys[0]);
  const placed = outermost(known, known).map(({ stack, keys, destination }) => {
    // A call that always names one procedure is the request, though its client came from a caller.
    const isOwn = procedures.get(keys[0])?.every((other) => isSame(other.destination, destination));
    const at = isOwn
      ? 0
      : keys.findIndex((key) => byStack.get(key)?.some((other) => isSame(other.destination, destination)));
    return { place: stack[at], wrappers: stack.slice(0, at), destination };
  });
  // Both sides of an unknown test are taken, and some mixes of them never happen. So a call that is known to reach a
  // route is not also unmatched, and one that is known to go anywhere is not also unknown.
  const isMiss = (destination: Destination): boolean => destination.type === "unmatched" || isFallback(destination);
  const matched = sitesOf(
    placed.filter(({ destination }) => destination.type === "routes" && !isMiss(destination)).map((
      { place },
    ) => [place]),
  );
  const [settled, wrappers] = [
    sitesOf(placed.map(({ place }) => [place])),
    sitesOf(placed.map(({ wrappers }) => wrappers)),
  ];
  const lost = outermost(unknown, all).filter(({ stack }) => !stack.some((site) => settled.has(placeText(site))));
  return [
    ...placed.filter(({ place, destination }) => !isMiss(destination) || !matched.has(placeText(place)))
      .map(({ place, destination }): [Place, Destination] => [place, destination]),
    ...lost.flatMap(({ stack, destination }): [Place, Destination][] => {
      const place = stack.find((site) => !wrappers.has(placeText(site)));
      return place ? [[place, destination]] : [];
    }),
  ];
}
