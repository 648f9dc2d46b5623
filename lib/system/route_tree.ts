import { type FoundRoute, HOLE } from "../languages/http/reader.ts";

/** A route, with one way to spell its path. */
export interface Entry {
  route: FoundRoute;
  segments: string[];
}

/** Routes by their segments, so that a request is compared with a few of them, however many there are. */
export class RouteTree {
  readonly #literals = new Map<string, RouteTree>();
  #parameter?: RouteTree;
  /** Those that end here, and those that take all the rest from here. */
  readonly #ending: Entry[] = [];
  readonly #open: Entry[] = [];

  add(entry: Entry, at = 0): void {
    const segment = entry.segments[at];
    if (segment === undefined) this.#ending.push(entry);
    else if (segment.includes("{*")) this.#open.push(entry);
    else if (segment.includes("{")) {
      this.#parameter ??= new RouteTree();
      this.#parameter.add(entry, at + 1);
    } else this.#literals.getOrInsertComputed(segment, () => new RouteTree()).add(entry, at + 1);
  }

  hasStart(segment: string): boolean {
    return this.#literals.has(segment);
  }

  /** Those that a request may fit. With `fillsHoles`, a hole may be a literal, and one at the end may be several. */
  *near(request: string[], fillsHoles: boolean, at = 0): Generator<Entry> {
    const segment = request[at];
    const isHole = fillsHoles && segment?.includes(HOLE);
    if (isHole && at === request.length - 1) return yield* this.#all();
    yield* this.#open;
    if (segment === undefined) return yield* this.#ending;
    for (const next of [...isHole ? this.#literals.values() : [this.#literals.get(segment)], this.#parameter]) {
      if (next) yield* next.near(request, fillsHoles, at + 1);
    }
  }

  *#all(): Generator<Entry> {
    yield* this.#open;
    yield* this.#ending;
    if (this.#parameter) yield* this.#parameter.#all();
    for (const next of this.#literals.values()) yield* next.#all();
  }
}
