import { Hono } from "hono";
import { guard } from "../web/guard.ts";
import { listen } from "../web/listen.ts";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Codebase Explorer</title>
<link rel="stylesheet" href="/waiting.css">
<script src="/waiting.js"></script>
<main>
  <h1>Waiting for Claude Code</h1>
  <p>Go to the terminal and answer its prompts. The map then opens here by itself.</p>
  <p>If Claude Code is already running, type <code>/mcp</code> there to see why the explorer has not connected.</p>
</main>
</html>`;

const STYLE = `html { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 36rem; margin: 25vh auto 0; padding: 0 1rem; }
h1 { font-size: 1.4rem; }`;

/** Only the explorer answers 401 here. A reload keeps the link's code, which is in the fragment. */
const SCRIPT = `const check = () => fetch("/token").then(({ status }) => status === 401, () => false)
  .then((ready) => ready ? location.reload() : setTimeout(check, 150));
check();`;

/** Holds the page's port while Claude Code shows its dialogs, so that the link works from the moment it is given out. */
export function serveWaitingPage(wanted: number): { port: number; close(): Promise<void> } {
  const app = new Hono().use(guard(() => port))
    .use(async (c, next) => {
      // A connection that stayed open would keep the browser talking to this server.
      c.header("Connection", "close");
      await next();
    })
    .get("/", (c) => c.html(PAGE))
    .get("/waiting.css", (c) => c.body(STYLE, 200, { "Content-Type": "text/css" }))
    .get("/waiting.js", (c) => c.body(SCRIPT, 200, { "Content-Type": "text/javascript" }))
    .notFound((c) => c.text("Claude Code has not started the explorer yet", 503));
  const server = listen(wanted, app.fetch);
  const port: number = server.addr.port;
  return { port, close: () => server.shutdown() };
}
