import { clip, count, firstOf, listed } from "../text/words.ts";
import type { RouteSubject } from "./subject_schema.ts";
import {
  type Handler,
  type Place,
  placeText,
  type Route,
  routeKey,
  routeName,
  routesNamed,
  type System,
} from "./system.ts";

/** Whether a framework would make the file a route, by its path. */
export function isRouteFile(path: string): boolean {
  return /(^|\/)(app\/(.*\/)?route|\+server|(pages\/api|server\/(api|routes))\/.*)\.m?[jt]sx?$/.test(path);
}

export function routeSubject(route: Route): RouteSubject {
  return { kind: "route", path: codeOf(route).file, name: routeName(route) };
}

/** The code that answers a route or, where that is unknown, the line that declares it. */
export function codeOf({ handler, file, line }: Route): Handler {
  return handler ?? { file, line, endLine: line };
}

export function holds({ file, line, endLine }: Place & { endLine: number }, place: Place): boolean {
  return place.file === file && place.line >= line && place.line <= endLine;
}

export function unresolvedCaveat(requests: Place[]): string {
  return `The route of ${count(requests.length, "request")} could not be worked out: ${
    listed(requests.map(placeText))
  }.`;
}

/** Each run of three characters in a route's name. */
function trigramsOf(name: string): Set<string> {
  const key = routeKey(name);
  return new Set(Array.from({ length: key.length - 2 }, (_, at) => key.slice(at, at + 3)));
}

/** The few routes that are spelled most like a name. */
function namesLike({ routes }: Pick<System, "routes">, name: string): string[] {
  const wanted = trigramsOf(name);
  function likeness(other: string): number {
    const own = trigramsOf(other);
    return own.intersection(wanted).size / own.union(wanted).size;
  }
  return [...new Set(routes.map(routeName))].filter((other) => likeness(other) >= 0.35)
    .sort((a, b) => likeness(b) - likeness(a)).slice(0, 3);
}

/** Every route of a name. It fails if there is none. */
export function requireRoutes(system: Pick<System, "routes">, name: string): Route[] {
  const found = routesNamed(system, name);
  if (found.length > 0) return found;
  const alike = namesLike(system, name);
  throw new Error(
    `Cannot find the route "${clip(name, 300)}"${alike.length > 0 ? `; did you mean ${alike.join(", ")}?` : ""}`,
  );
}

/** A handler's name, unless a framework dictates it and it so tells nothing, as `POST` does in Next.js. */
export function tellingName(name: string | undefined): string | undefined {
  return name && !/^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|default|handler)$/.test(name) ? name : undefined;
}

/** What a text calls code that may handle routes. It keeps the name, with which the code can be asked about. */
export function handlerLabel(name: string | undefined, routes: Route[]): string {
  const served = firstOf(routes.map(routeName), 2).join(", ");
  return name && served ? `${name} (${served})` : name ?? served;
}

/** Finds routes by the code that handles them. */
export class Handlers {
  readonly #byFile: Map<string | undefined, Route[]>;

  constructor({ routes }: Pick<System, "routes">) {
    this.#byFile = Map.groupBy(routes, ({ handler }) => handler?.file);
  }

  inFile(file: string): Route[] {
    return this.#byFile.get(file) ?? [];
  }

  named(file: string, name: string): Route[] {
    return this.inFile(file).filter(({ handler }) => handler?.name === name);
  }

  around(place: Place): Route[] {
    return this.inFile(place.file).filter((route) => holds(codeOf(route), place));
  }
}

/** The routes, requests and services whose name, handler or files hold each word of a text. */
export function filterSystem(system: System, text: string): System {
  const words = text.toLowerCase().split(/\s+/);
  const has = (...texts: string[]): boolean => {
    const all = texts.join("\n").toLowerCase();
    return words.every((word) => all.includes(word));
  };
  const fits = (route: Route): boolean =>
    has(routeName(route), route.file, codeOf(route).file, route.handler?.name ?? "") ||
    route.clients.some(({ file }) => has(file));
  return {
    ...system,
    routes: system.routes.filter(fits),
    unmatched: system.unmatched.filter((request) => has(routeName(request), request.file)),
    services: system.services.map((one) => ({ ...one, uses: one.uses.filter(({ file }) => has(one.name, file)) }))
      .filter(({ uses }) => uses.length > 0),
  };
}
