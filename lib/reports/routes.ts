import { type Place, type Route, routeName, routesNamed, type System } from "../protocol/system.ts";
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

/** Enough about a route for Claude to start reading the right files. */
export function routeLines(system: System, name: string): string[] {
  const routes = routesNamed(system, name);
  if (routes.length === 0) return ["The repo serves no such route; it may have been removed or renamed."];
  return routes.flatMap((route) => {
    const { handler, clients, framework } = route;
    return [
      `It is a route of ${framework}, declared at ${place(route)}.`,
      handler
        ? `Handler: ${handler.name ? `${quotePath(handler.name)} at ` : ""}${place(handler)}-${handler.endLine}`
        : "Its handler is a library's, or could not be worked out.",
      clients.length > 0 ? `Clients: ${firstOf(clients.map(place), 12).join(", ")}` : "No request to it is known.",
    ];
  });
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
