import { type Place, type Route, routeName, type System } from "../protocol/system.ts";
import { count, firstOf } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./graph.ts";
import { quotePath } from "./subject_context.ts";

function place({ file, line }: Place): string {
  return `${quotePath(file)}:${line}`;
}

function nameText(route: Pick<Route, "method" | "path">): string {
  return routeName(route).replace(/\s/g, " ");
}

function routeText(route: Route, mostClients: number): string {
  const { handler, clients } = route;
  const isElsewhere = handler && handler.file !== route.file;
  const answeredBy = isElsewhere
    ? `${handler.name ? `${quotePath(handler.name)} in ` : ""}${place(handler)}`
    : handler?.name && quotePath(handler.name);
  const head = `${nameText(route)}  ${place(route)}${
    answeredBy && answeredBy !== route.method ? `  → ${answeredBy}` : ""
  }`;
  return [head, ...firstOf(clients.map(place), mostClients).map((client) => `    ← ${client}`)].join("\n");
}

/** The routes, requests and services whose name or files hold a text. */
export function filterSystem(system: System, wanted: string): System {
  const has = (...texts: string[]): boolean => texts.some((text) => text.toLowerCase().includes(wanted.toLowerCase()));
  const files = (
    { file, handler, clients }: Route,
  ): string[] => [file, handler?.file ?? "", ...clients.map(({ file }) => file)];
  return {
    ...system,
    routes: system.routes.filter((route) => has(routeName(route), ...files(route))),
    unmatched: system.unmatched.filter((request) => has(routeName(request), request.file)),
    services: system.services.map((one) => ({ ...one, uses: one.uses.filter(({ file }) => has(one.name, file)) }))
      .filter(({ uses }) => uses.length > 0),
  };
}

export function routesText(system: System, limit?: number): string {
  const { routes, unmatched } = system;
  const clients = routes.reduce((sum, route) => sum + route.clients.length, 0);
  return answerText(system, [
    `${count(routes.length, "route")}, with ${count(clients, "request")} to them in the repo.`,
    listSection("Requests that no route serves:", "request", unmatched.map((one) => `${nameText(one)}  ${place(one)}`)),
    listSection(
      "Routes, each with its handler (→) and clients (←):",
      "route",
      routes.map((one) => routeText(one, limit === Infinity ? limit : 8)),
      4,
    ),
  ], limit);
}
