import { type FoundRequest, type FoundRoute, HOLE } from "../languages/http/reader.ts";
import { distinct } from "../text/distinct.ts";
import { allows, RouteTable, segmentsOf } from "./route_table.ts";
import { addressOf } from "./urls.ts";

/** What becomes of a request. One that is `elsewhere` goes to a static file, or over no network. */
export type Destination =
  | { type: "routes"; routes: FoundRoute[] }
  | { type: "unmatched"; method: string; path: string }
  | { type: "outside"; host: string }
  | { type: "elsewhere" | "unknown" };

const UNKNOWN: Destination = { type: "unknown" };

/** Fewer requests than this show no pattern. */
const ENOUGH = 3;
/** How many of the requests after one unknown base must fit the routes under one prefix. */
const AGREEMENT = 0.75;

/** The same for requests that go to the same place. */
function keyOf({ method, base, url, rewritten }: FoundRequest): string {
  return `${method} ${base} ${url} ${rewritten}`;
}

function serviceOf(procedure: string): string {
  return procedure.slice(0, procedure.indexOf("/") + 1);
}

function hasLiteral(path: string): boolean {
  return segmentsOf(path).some((segment) => !segment.includes(HOLE));
}

function isPathless({ isAdrift, isLibrary, pattern }: FoundRoute): boolean {
  return isAdrift === true && !isLibrary && segmentsOf(pattern).length === 0;
}

/** Whether a request only reaches a route that takes any path, as the one for a single-page app does. */
export function isFallback(destination: Destination): boolean {
  return destination.type === "routes" && destination.routes[0].pattern.startsWith("/{*");
}

/** Tells where each of a repo's requests goes. */
export class Destinations {
  readonly #table: RouteTable;
  /** In lower case, the routes of the frameworks that mostly ignore case. */
  readonly #caseless: RouteTable;
  /** The routes of whose path nothing is known. They may serve any request, so they are kept out of the table. */
  readonly #pathless: FoundRoute[];
  readonly #procedures: Map<string, FoundRoute[]>;
  /** The services that the repo implements. tRPC's has no name. */
  readonly #services: Set<string>;
  readonly #known = new Map<string, Destination>();
  /**
   * The path that each unknown base URL was found to end in, or `undefined` if it seems to be another server's. A start
   * such as `/api` that a proxy replaces is such a base too.
   */
  readonly #prefixes = new Map<string | undefined, string | undefined>();
  /** The files that are served as they are, and the folders at their top. */
  readonly #staticPaths: Set<string>;

  constructor(routes: FoundRoute[], requests: FoundRequest[], files: readonly string[]) {
    this.#pathless = routes.filter(isPathless);
    this.#table = new RouteTable(routes.filter((route) => !isPathless(route)));
    this.#caseless = new RouteTable(
      routes.filter(({ framework }) => /^(Express|Koa|NestJS|Medusa)$/.test(framework))
        .map((route) => ({ ...route, pattern: route.pattern.toLowerCase() })),
    );
    this.#procedures = Map.groupBy(routes.filter(({ method }) => method === "RPC"), ({ pattern }) => pattern);
    this.#services = new Set(this.#procedures.keys().map(serviceOf));
    this.#staticPaths = new Set(
      files.flatMap((file) => /(?:^|\/)(?:public|static)((\/[^/]+).*)/.exec(file)?.slice(1) ?? []),
    );
    const paths = distinct(requests, keyOf).flatMap(({ method, base, url }) => {
      const address = addressOf(url);
      return "path" in address && method !== "RPC" && hasLiteral(address.path) ? [{ method, base, ...address }] : [];
    });
    const byBase = Map.groupBy(paths.filter(({ to, base }) => to === "base" && base), ({ base }) => base);
    for (const [base, group] of byBase) if (group.length >= ENOUGH) this.#prefixes.set(base, this.#prefixOf(group));
    // Many requests under a start that no route has are more likely to pass through a proxy than to be mistakes.
    const byStart = Map.groupBy(paths.filter(({ to }) => to === "own"), ({ path }) => segmentsOf(path)[0]);
    for (const [start, group] of byStart) {
      if (group.length < ENOUGH || this.#table.hasStart(start) || this.#staticPaths.has(`/${start}`)) continue;
      const rests = group.map(({ method, path }) => ({ method, path: path.slice(start.length + 1) }));
      this.#prefixes.set(`/${start}`, this.#prefixOf(rests.filter(({ path }) => hasLiteral(path))));
    }
  }

  of(request: FoundRequest): Destination {
    return this.#known.getOrInsertComputed(keyOf(request), () => {
      const direct = this.#find(request);
      const isServed = (direct.type === "routes" && !isFallback(direct)) || direct.type === "elsewhere";
      if (isServed) return direct;
      if (!request.rewritten) return this.#throughProxy(request) ?? direct;
      const handedOn = this.#handedOn(request, request.rewritten);
      return handedOn.type === "routes" || direct.type !== "routes" ? handedOn : direct;
    });
  }

  /** Where a request goes if a proxy whose config is not read, such as nginx, replaces its start. */
  #throughProxy(request: FoundRequest): Destination | undefined {
    const address = addressOf(request.url);
    if (address.to !== "own") return undefined;
    const base = `/${segmentsOf(address.path)[0]}`;
    const url = HOLE + address.path.slice(base.length);
    return this.#prefixes.has(base) ? this.#find({ ...request, base, url }) : undefined;
  }

  /** A proxy may lead to another program's server, so a miss counts only under a start that the repo's routes have. */
  #handedOn(request: FoundRequest, url: string): Destination {
    const found = this.#find({ ...request, url });
    return found.type === "unmatched" && !this.#table.hasStart(segmentsOf(found.path)[0]) ? UNKNOWN : found;
  }

  /** Routes that start with a parameter would fit any host's paths, so they are no evidence. */
  #afterBase(method: string | undefined, prefix: string, path: string): FoundRoute[] {
    const whole = `${prefix}/${path}`;
    const sharesLiteral = ({ pattern }: FoundRoute): boolean =>
      segmentsOf(path).some((segment) => segmentsOf(pattern).includes(segment.replace(/\uE000$/, "")));
    return this.#table.find(method, whole).filter(sharesLiteral);
  }

  #prefixOf(requests: { method?: string; path: string }[]): string | undefined {
    // A path that is too incomplete to match a route or to rule one out says nothing about the base.
    const isWhole = ({ method, path }: typeof requests[number]): boolean =>
      this.#afterBase(method, "", path).length > 0 || !this.#table.mayServe(method, path);
    const sample = requests.filter(isWhole).slice(0, 40);
    const fitting = (prefix: string): number =>
      sample.filter(({ method, path }) => this.#afterBase(method, prefix, path).length > 0).length;
    if (fitting("") >= sample.length / 2) return "";
    const agreed = this.#table.prefixes().filter((prefix) =>
      fitting(prefix) >= Math.max(ENOUGH, sample.length * AGREEMENT)
    );
    if (agreed.length === 1) return agreed[0];
    return this.#pathless.length > 0 ? "" : undefined;
  }

  #find({ method, url, base }: FoundRequest): Destination {
    if (method === "RPC") return this.#procedure(url);
    const address = addressOf(url);
    if (address.to === "outside") return { type: "outside", host: address.host };
    if (address.to === "nowhere") return { type: "elsewhere" };
    const { to, path } = address;
    const prefix = this.#prefixes.has(base) ? this.#prefixes.get(base) : "";
    // Holes alone could hold any path.
    if (prefix === undefined || (path.includes(HOLE) && !hasLiteral(path))) return UNKNOWN;
    const [start = ""] = segmentsOf(path);
    const routes = to === "own" ? this.#table.find(method, path) : this.#afterBase(method, prefix, path);
    if (routes.length > 0) {
      // `${base}/tags` may be a page's path, or that of the API below it.
      const hasRival = to !== "own" && start !== "api" && !this.#prefixes.has(base) &&
        this.#afterBase(method, "/api", path).some(({ pattern }) => pattern.startsWith("/api/"));
      return hasRival || new Set(routes.map(({ method }) => method)).size > 1 ? UNKNOWN : { type: "routes", routes };
    }
    if (this.#staticPaths.has(path) || (this.#staticPaths.has(`/${start}`) && !this.#table.hasStart(start))) {
      return { type: "elsewhere" };
    }
    // A file such as `/world.json` may be one that a build writes.
    const mayBeBuilt = method === "GET" && /\.[a-z]\w+$/.test(path) && !this.#table.hasStart(start);
    const isSure = to === "own" && !mayBeBuilt && !this.#table.isEmpty && !this.#prefixes.has(`/${start}`) &&
      this.#caseless.find(method, path.toLowerCase()).length === 0 &&
      !this.#table.mayServe(method, path) && !this.#pathless.some((route) => allows(route, method));
    return isSure ? { type: "unmatched", method: method ?? "ANY", path: path.replaceAll(HOLE, "{…}") || "/" } : UNKNOWN;
  }

  #procedure(name: string): Destination {
    const all = this.#procedures.get(name);
    const routes = all?.filter(({ isAdrift }) => !isAdrift) ?? [];
    if (routes.length > 0) return { type: "routes", routes };
    // A service that the repo does not implement at all is another program's.
    return this.#services.has(serviceOf(name)) && !all ? { type: "unmatched", method: "RPC", path: name } : UNKNOWN;
  }
}
