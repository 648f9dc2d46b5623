import { type Place, placeText } from "../../protocol/system.ts";
import { startsWithPath } from "../evaluator/relevance.ts";
import { withHoles } from "../evaluator/strings.ts";
import type { Call, Value } from "../evaluator/values.ts";
import { derivation, type FoundRequest, type FoundRoute, HOLE, methodNamed } from "./reader.ts";

/** Whether a file has a call such as `.get("/items")`. */
export const HAS_SUSPECT = derivation((text) =>
  /\.(get|post|put|patch|delete)(<[^()]{0,200}>)?\(\s*f?["'`]\/[\w:{]/i.test(text)
);

const TABLE = /^(Weak)?Map\(\)/;

/**
 * Calls such as `client.get("/items")` on something that could not be traced to a library. Each may be a request or a
 * route, so it becomes a caveat unless another way to it shows what it is.
 */
export class Suspects {
  /** The path of each one that spells it without a caller's help. */
  readonly #ownPaths = new Map<string, string>();
  readonly #all = new Map<string, { site: Place; route?: FoundRoute }>();

  constructor(private readonly paths: readonly string[]) {}

  note(name: string, callee: Value, { args: [path, ...rest], site, outer }: Call): void {
    const method = methodNamed(name);
    if (!method || path?.type !== "text" || !startsWithPath(path)) return;
    if (callee.type === "external" && TABLE.test(callee.name)) return;
    // It reads a file of the repo, as from one of Go's embedded file systems.
    if (/\.\w+$/.test(withHoles(path)) && this.paths.includes(withHoles(path).slice(1))) return;
    const pattern = withHoles(path).replace(/:\w+|<[^>]*>|\uE000/g, "{value}");
    const route = rest.at(-1)?.type === "function"
      ? { ...site, method, pattern, framework: "", isAdrift: true }
      : undefined;
    if (!outer) this.#ownPaths.set(placeText(site), withHoles(path));
    this.#all.set(placeText(site), { site, route });
  }

  /** Adds those that are not among what was found. `declared` has the places at which routers were called. */
  addTo(routes: FoundRoute[], requests: FoundRequest[], declared: Place[]): void {
    const explained = new Set([...declared, ...routes, ...requests.flatMap(({ stack }) => stack)].map(placeText));
    for (const request of requests) {
      // Its callers only gave it a client, so the request is its own.
      const path = this.#ownPaths.get(placeText(request.stack[0]));
      if (path && request.url.endsWith(path)) request.stack = request.stack.slice(0, 1);
    }
    for (const [key, { site, route }] of this.#all) {
      if (explained.has(key)) continue;
      if (route) routes.push(route);
      else requests.push(unknownRequestAt(site));
    }
  }
}

export function unknownRequestAt(place: Place): FoundRequest {
  return { stack: [place], url: HOLE };
}
