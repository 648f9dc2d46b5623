import { type Route, routeName, routesNamed, type System } from "../protocol/system.ts";
import { count, firstOf } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { oneLine, quotePath, quotePlace } from "./quote.ts";

function nameText(route: Pick<Route, "method" | "path">): string {
  return oneLine(routeName(route));
}

function routeText(route: Route, mostClients: number): string {
  const { handler, clients } = route;
  const isElsewhere = handler && handler.file !== route.file;
  const answeredBy = isElsewhere
    ? `${handler.name ? `${quotePath(handler.name)} in ` : ""}${quotePlace(handler)}`
    : handler?.name && quotePath(handler.name);
  const head = `${nameText(route)}  ${quotePlace(route)}${
    answeredBy && answeredBy !== route.method ? `  → ${answeredBy}` : ""
  }`;
  return [head, ...firstOf(clients.map(quotePlace), mostClients).map((client) => `    ← ${client}`)].join("\n");
}

/** Enough about a route for Claude to start reading the right files. */
export function routeLines(system: System, name: string): string[] {
  const routes = routesNamed(system, name);
  if (routes.length === 0) return ["The repo serves no such route; it may have been removed or renamed."];
  return routes.flatMap((route) => {
    const { handler, clients, framework } = route;
    return [
      `It is a route of ${framework}, declared at ${quotePlace(route)}.`,
      handler
        ? `Handler: ${handler.name ? `${quotePath(handler.name)} at ` : ""}${quotePlace(handler)}-${handler.endLine}`
        : "Its handler is a library's, or could not be worked out.",
      clients.length > 0 ? `Clients: ${firstOf(clients.map(quotePlace), 12).join(", ")}` : "No request to it is known.",
    ];
  });
}

export function routesText(system: System, limit?: number): string {
  const { routes, unmatched } = system;
  const clients = routes.reduce((sum, route) => sum + route.clients.length, 0);
  return answerText(system, [
    `${count(routes.length, "route")}, with ${count(clients, "request")} to them in the repo.`,
    listSection(
      "Requests that no route serves:",
      "request",
      unmatched.map((one) => `${nameText(one)}  ${quotePlace(one)}`),
    ),
    listSection(
      "Routes, each with its handler (→) and clients (←):",
      "route",
      routes.map((one) => routeText(one, limit === Infinity ? limit : 8)),
      4,
    ),
  ], limit);
}
