import { compareText } from "../text/words.ts";
import type { Qualified } from "./caveats.ts";

export interface Place {
  file: string;
  line: number;
}

/** The function or class that answers a route. */
export interface Handler extends Place {
  endLine: number;
  /** As in `FILE#NAME`, such as `Class.method`. One that is written in place has none. */
  name?: string;
}

/** Something that the repo serves, at the place where it is declared. */
export interface Route extends Place {
  /** In capitals. `ANY` serves every method, and `RPC` is a procedure. */
  method: string;
  /** With each parameter as `{name}`. A procedure's is `post.byId` or `pkg.Service/Method`. */
  path: string;
  framework: string;
  /** Absent where it is a library's, or could not be worked out. */
  handler?: Handler;
  /** The calls at which a request to it gets its path. */
  clients: Place[];
}

/** A request to the repo's own server that no route serves. */
export interface UnmatchedRequest extends Place {
  /** `ANY` if it is unknown. */
  method: string;
  /** With `{…}` for what is only known when the program runs, and without the query. */
  path: string;
}

/** A request to another host. Nothing else of its URL is kept, since that may hold a secret. */
export interface OutsideRequest extends Place {
  host: string;
}

export const SERVICE_KINDS = ["database", "cache", "queue", "storage", "mail", "api"] as const;
export type ServiceKind = typeof SERVICE_KINDS[number];

export const SERVICE_KIND_NAMES: Record<ServiceKind, string> = {
  database: "database",
  cache: "cache",
  queue: "queue",
  storage: "object store",
  mail: "mail",
  api: "outside API",
};

/** Whether a service of this kind keeps the product's data. */
export function isStore(kind: ServiceKind): boolean {
  return kind !== "mail" && kind !== "api";
}

/** Something that the repo's programs talk to, and that is not in the repo. */
export interface Service {
  /** A product, such as `PostgreSQL`, or a host. */
  name: string;
  kind: ServiceKind;
  /** The calls that go to it. Where none was found, the lines that name it. */
  uses: Place[];
  /** The imports, configs and compose files that name it. */
  declared: Place[];
}

/** What the repo serves and requests. Every list is sorted, so equal repos give equal answers. */
export interface System extends Qualified {
  routes: Route[];
  unmatched: UnmatchedRequest[];
  outside: OutsideRequest[];
  /** The requests whose route could not be worked out. The caveats tell of them. */
  unresolved: Place[];
  services: Service[];
  /** Why there may be more services, or more uses of them. */
  serviceCaveats: string[];
}

export type SystemPush = { type: "system"; system: System };

export const NO_SYSTEM: System = {
  routes: [],
  unmatched: [],
  outside: [],
  unresolved: [],
  services: [],
  serviceCaveats: [],
  caveats: [],
};

/** How a route is spelled wherever a symbol can stand: `GET /api/items/{id}`. */
export function routeName({ method, path }: Pick<Route, "method" | "path">): string {
  return `${method} ${path}`;
}

export function isRouteName(text: string): boolean {
  return /^(RPC [\w$]|(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT|ANY) \/)/.test(text);
}

/** The same for two spellings of one route: the names of parameters and a slash at the end do not count. */
export function routeKey(name: string): string {
  return name.replace(/\{[^}]*\}/g, "{}").replace(/(?<=[^ ])\/$/, "");
}

/** The routes that a name means. Two apps in one repo may each serve it. */
export function routesNamed({ routes }: Pick<System, "routes">, name: string): Route[] {
  const key = routeKey(name);
  return routes.filter((route) => routeKey(routeName(route)) === key);
}

export function byPlace(a: Place, b: Place): number {
  return compareText(a.file, b.file) || a.line - b.line;
}

/** In order, and each once. */
export function sortedPlaces(places: Place[]): Place[] {
  return [...new Map(places.map((place) => [placeText(place), place])).values()].sort(byPlace);
}

export function placeText({ file, line }: Place): string {
  return `${file}:${line}`;
}
