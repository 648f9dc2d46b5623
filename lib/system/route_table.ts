import { type FoundRoute, HOLE } from "../languages/http/reader.ts";
import { type Entry, RouteTree } from "./route_tree.ts";

const PARAMETER = /\{[^}]*\}/;
const MAX_SEGMENTS = 200;
const MAX_VARIANTS = 16;

/** How well a segment of a request fits one of a route. A higher fit wins, from the left. */
const FIT = { literal: "4", mixed: "3", parameter: "2", rest: "1" };

export function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "");
}

/** Whether a text has the pieces in order, from its start to its end, with anything between them. */
function hasPieces(text: string, pieces: string[]): boolean {
  const last = pieces[pieces.length - 1];
  let at = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    if (!text.includes(piece, at)) return false;
    at = text.indexOf(piece, at) + piece.length;
  }
  return text.startsWith(pieces[0]) && text.endsWith(last) && at + last.length <= text.length;
}

/** A route with optional parameters stands once with each and once without. */
function entriesOf(route: FoundRoute): Entry[] {
  let variants: string[][] = [[]];
  for (const segment of segmentsOf(route.pattern).slice(0, MAX_SEGMENTS)) {
    const without = segment.startsWith("{?") && variants.length < MAX_VARIANTS ? variants : [];
    variants = [...variants.map((start) => [...start, segment]), ...without];
  }
  return variants.map((segments) => ({ route, segments }));
}

/** How well a request fits a route for sure, whatever fills its holes. */
function fitOf(request: string[], route: string[]): string | undefined {
  let fit = "";
  for (const [at, wanted] of route.entries()) {
    if (wanted.includes("{*")) {
      const [start, after] = [wanted.split(PARAMETER)[0], route.slice(at + 1)];
      const fitsAfter = after.length === 0 ||
        (request.length - after.length >= at && fitOf(request.slice(-after.length), after));
      return (request[at] ?? "").startsWith(start) && fitsAfter ? fit + FIT.rest + after.length : undefined;
    }
    const [given, pieces] = [request[at], wanted.split(PARAMETER)];
    if (given === undefined || (pieces.length === 1 ? given !== wanted : !hasPieces(given, pieces))) return undefined;
    fit += pieces.length === 1 ? FIT.literal : pieces.join("") ? FIT.mixed : FIT.parameter;
  }
  return request.length === route.length ? fit + FIT.literal : undefined;
}

/** Whether some filling of the holes would fit. One in the last segment may hold further segments. */
function mayFit(request: string[], route: string[]): boolean {
  for (const [at, given] of request.entries()) {
    const wanted = route[at];
    if (wanted === undefined || wanted.includes("{*")) return wanted !== undefined;
    const isOpenEnded = at === request.length - 1 && given.includes(HOLE);
    const pieces = isOpenEnded ? [given.split(HOLE)[0], ""] : given.split(HOLE);
    if (!PARAMETER.test(wanted) && (pieces.length === 1 ? given !== wanted : !hasPieces(wanted, pieces))) return false;
    if (isOpenEnded) return true;
  }
  return request.length === route.length;
}

export function allows({ method: served }: FoundRoute, method: string | undefined): boolean {
  return method === undefined || served === method || served === "ANY" || (method === "HEAD" && served === "GET");
}

/** The routes of a repo, looked up as a server would. */
export class RouteTable {
  readonly #entries: Entry[];
  readonly #served = new RouteTree();
  readonly #adrift = new RouteTree();
  readonly #ofLibraries: Entry[];

  constructor(routes: FoundRoute[]) {
    const entries = routes.filter(({ method }) => method !== "RPC").flatMap(entriesOf);
    this.#entries = entries.filter(({ route }) => !route.isAdrift && !route.isLibrary);
    this.#ofLibraries = entries.filter(({ route }) => route.isLibrary && !route.isAdrift);
    for (const entry of entries) {
      if (!entry.route.isLibrary) (entry.route.isAdrift ? this.#adrift : this.#served).add(entry);
    }
  }

  get isEmpty(): boolean {
    return this.#entries.length === 0;
  }

  hasStart(segment: string): boolean {
    return this.#served.hasStart(segment);
  }

  /** The starts that routes have, of up to three segments, which a base URL may end in. */
  prefixes(): string[] {
    const all = this.#entries.flatMap(({ segments }) =>
      [1, 2, 3].map((length) => `/${segments.slice(0, length).join("/")}`)
    );
    return [...new Set(all)].filter((prefix) => !PARAMETER.test(prefix));
  }

  /** The routes that fit best. A hole that is stuck to the end of the path is taken for a query, if the rest fits. */
  find(method: string | undefined, path: string): FoundRoute[] {
    const trimmed = path.replace(/(?<=[^/])\uE000$/, "");
    const found = this.#best(method, segmentsOf(trimmed));
    return found.length > 0 || trimmed === path ? found : this.#best(method, segmentsOf(path));
  }

  /** Whether a route could serve the request, if its holes or the route's own start were known. */
  mayServe(method: string | undefined, path: string): boolean {
    const request = segmentsOf(path);
    const endsSo = ({ route, segments }: Entry): boolean =>
      allows(route, method) && mayFit(request.slice(Math.max(0, request.length - segments.length)), segments);
    // A path that fits no route as it stands is still incomplete, whatever the method.
    const wanted = this.find(undefined, path).length > 0 ? method : undefined;
    const ends = [...request.map((_, at) => request.slice(at)), []];
    return ends.some((end) => this.#adrift.near(end, true).some(endsSo)) ||
      this.#ofLibraries.some(({ segments }) => fitOf(request, segments)) ||
      (path.includes(HOLE) &&
        this.#served.near(request, true).some(({ route, segments }) =>
          allows(route, wanted) && mayFit(request, segments)
        ));
  }

  #best(method: string | undefined, request: string[]): FoundRoute[] {
    const fits = [...this.#served.near(request, false)].flatMap(({ route, segments }) => {
      const fit = allows(route, method) ? fitOf(request, segments) : undefined;
      return fit ? [{ route, fit: fit + Number(route.method === method) }] : [];
    });
    const best = fits.reduce((most, { fit }) => fit > most ? fit : most, "");
    // A route that takes all the rest gets only what no other can.
    const hasRival = ({ route, segments }: Entry): boolean =>
      !route.pattern.includes("{*") && allows(route, method) && mayFit(request, segments);
    const found = fits.filter(({ fit }) => fit === best).map(({ route }) => route);
    return found[0]?.pattern.includes("{*") && this.#served.near(request, true).some(hasRival) ? [] : found;
  }
}
