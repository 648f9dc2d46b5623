import type { Workspace } from "../../languages/workspace.ts";
import { codeOf, requireRoutes, unresolvedCaveat } from "../../protocol/routes.ts";
import type { Callees, Callers, CodeSymbol, Site } from "../../protocol/symbols.ts";
import { type Place, type Route, routeName, sortedPlaces, type System } from "../../protocol/system.ts";
import { Lines } from "../../text/lines.ts";
import { count } from "../../text/words.ts";
import type { Calls } from "../calls.ts";

/** A route in a symbol's place, with the lines of its handler. */
function asSymbol(route: Route): CodeSymbol {
  const { file, line, endLine } = codeOf(route);
  return { file, line, endLine, name: routeName(route), kind: "route", exported: false };
}

async function sitesAt(places: Place[], calls: Calls, workspace: Workspace): Promise<Site[]> {
  const sites: Site[] = [];
  for (const [file, inFile] of Map.groupBy(sortedPlaces(places), ({ file }) => file)) {
    const lines = new Lines((await workspace.source(file)).text);
    const inTest = workspace.index.module(file)?.role === "test" || undefined;
    for (const place of inFile) {
      const enclosing = (await calls.symbolAround(place))?.name;
      sites.push({ file, ...lines.placeOfLine(place.line), kind: "call", enclosing, inTest });
    }
  }
  return sites;
}

/** The requests to a route. Those whose URL is unknown may be among them. */
export async function routeCallers(name: string, system: System, calls: Calls, workspace: Workspace): Promise<Callers> {
  const routes = requireRoutes(system, name);
  const { unresolved, caveats } = system;
  // This answer has those requests as sites, so its caveat need not list them.
  const brief = `${count(unresolved.length, "request")} with an unknown URL may go here too.`;
  return {
    symbol: asSymbol(routes[0]),
    sites: await sitesAt(routes.flatMap(({ clients }) => clients), calls, workspace),
    unresolved: await sitesAt(unresolved, calls, workspace),
    caveats: caveats.map((caveat) => caveat === unresolvedCaveat(unresolved) ? brief : caveat),
  };
}

/** What a route's handler calls. */
export async function routeCallees(name: string, system: System, calls: Calls): Promise<Callees> {
  const routes = requireRoutes(system, name);
  const handlers = routes.flatMap(({ handler }) => handler ?? []);
  const answers = await Promise.all(handlers.map((handler) => calls.calleesIn(handler)));
  return {
    symbol: asSymbol(routes[0]),
    sites: answers.flatMap(({ sites }) => sites),
    indirect: answers.flatMap(({ indirect }) => indirect),
    outside: answers.flatMap(({ outside }) => outside),
    unresolved: answers.flatMap(({ unresolved }) => unresolved),
    caveats: [
      ...handlers.length < routes.length ? ["Its handler is a library's, or could not be worked out."] : [],
      ...answers.flatMap(({ caveats }) => caveats),
    ],
  };
}
