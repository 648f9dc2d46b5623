import type { Workspace } from "../workspace.ts";
import { Access, linkFor, type Trust } from "./access.ts";
import { listen } from "./listen.ts";
import { type RouteOptions, routes } from "./app.ts";

export interface WebServer {
  port: number;
  access: Access;
  /** A new link to the page, which works once. */
  link(trust: Trust): string;
}

/** Serves the page on loopback until the process ends. Port 0 takes a free one. */
export function serveWeb(
  workspace: Workspace,
  options: Pick<RouteOptions, "launchCommand" | "outsideSecret"> & { port: number },
): WebServer {
  const access = new Access();
  const app = routes(workspace, { ...options, access, port: () => port });
  const port: number = listen(options.port, app.fetch).addr.port;
  return { port, access, link: (trust) => linkFor(port, access.issueCode(trust)) };
}
