import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import type { Workspace } from "../workspace.ts";
import { messageOf } from "../text/words.ts";
import { type PageFiles, pageFiles } from "../page/mod.ts";
import { Access, linkFor, randomSecret, type Trust } from "./access.ts";
import { guard, OUTSIDE_PATH } from "./guard.ts";
import { acceptEarlierDrafts } from "./handover.ts";
import { listen } from "./listen.ts";
import { outsideRoute } from "./outside.ts";
import { servePage } from "./socket.ts";

interface WebOptions {
  /** 0 takes a free one. */
  port: number;
  launchCommand: string;
  /** Without it there is no endpoint for outside events. */
  outsideSecret?: string;
}

export interface WebServer {
  port: number;
  access: Access;
  /** A new link to the page, which works once. */
  link(trust: Trust): string;
}

/** Serves the page on loopback until the process ends. */
export function serveWeb(workspace: Workspace, options: WebOptions): WebServer {
  const { launchCommand, outsideSecret } = options;
  const access = new Access();
  const app = new Hono().use(guard(() => port)).onError((error, c) => c.text(messageOf(error), 500));
  let files: Promise<PageFiles> | undefined;
  const handoverSecret = randomSecret();
  let handover: Promise<void> | undefined;

  app.post("/token", bodyLimit({ maxSize: 200, onError: (c) => c.text("That is not a code", 413) }), async (c) => {
    const token = access.redeem(await c.req.text());
    return token ? c.text(token) : c.text("This link has expired or was already used", 401);
  });

  // A browser hides why a socket failed; this tells a page whether trying again can help.
  app.get("/token", (c) => c.body(null, access.trustOf(c.req.header("authorization") ?? "") ? 204 : 401));

  app.get("/socket", (c) => {
    // The protocol list is the only header that a page can set on a socket, and unlike the URL it is not logged.
    const [protocol, token = ""] = (c.req.header("sec-websocket-protocol") ?? "").split(/,\s*/);
    const trust = access.trustOf(token);
    if (!trust) return c.text("Refused: wrong token", 401);
    const { socket, response } = Deno.upgradeWebSocket(c.req.raw, { protocol });
    servePage(socket, workspace, trust, { launchCommand, handoverSecret });
    // This waits for a page, because Claude Code also starts short-lived copies that nobody opens.
    handover ??= acceptEarlierDrafts(workspace.home, { port, secret: handoverSecret })
      .catch((error) => console.error(`Cannot take over the drafts of earlier tabs: ${messageOf(error)}`));
    return response;
  });

  if (outsideSecret) app.route(OUTSIDE_PATH, outsideRoute(workspace, outsideSecret));

  // The page's own files are the same for every repo and need no token. All data goes over the socket.
  app.get("/:name{[\\w.]*}?", async (c) => {
    const name = c.req.param("name") || "index.html";
    files ??= pageFiles();
    const content = (await files).get(name);
    // The files are listed while the browser reads the script. Any sooner, that would hold up these answers.
    if (name === "main.js") setTimeout(() => workspace.current.graph.preview());
    return content ? c.body(content, 200, { "Content-Type": getMimeType(name) ?? "text/plain" }) : c.notFound();
  });

  const port: number = listen(options.port, app.fetch).addr.port;
  return { port, access, link: (trust) => linkFor(port, access.issueCode(trust)) };
}
