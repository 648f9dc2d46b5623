import type { FoundRequest } from "../languages/http/reader.ts";
import { type Place, placeText } from "../protocol/system.ts";
import { type Destination, type Destinations, isFallback } from "./destinations.ts";

/** A request as it is seen from one function, with unknown arguments. */
interface Sighting {
  stack: Place[];
  /** One for each start of the stack: the library's call alone, then with its caller, and so on. */
  keys: string[];
  destination: Destination;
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

function sitesOf(stacks: Place[][]): Set<string> {
  return new Set(stacks.flat().map(placeText));
}

/**
 * Puts each request at the innermost call that already knows where it goes. A wrapper's own call of `fetch` does not,
 * so it counts at the wrapper's callers. A function that only lacks an id does, so its callers add nothing.
 */
export function attribute(requests: FoundRequest[], destinations: Destinations): [Place, Destination][] {
  const all = requests.map((one) => ({ stack: one.stack, keys: keysOf(one.stack), destination: destinations.of(one) }));
  const { known = [], unknown = [] } = Object.groupBy(
    all,
    ({ destination }) => destination.type === "unknown" ? "unknown" : "known",
  );
  const byStack = Map.groupBy(known, ({ keys }) => keys.at(-1));
  const placed = outermost(known, known).map(({ stack, keys, destination }) => {
    const at = keys.findIndex((key) => byStack.get(key)?.some((other) => isSame(other.destination, destination)));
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
