import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { digestOf, isSameSecret, linkFor, randomSecret } from "../web/access.ts";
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

/**
 * Other users can read the link in the browser's arguments, so its code is traded for a new one at once. Then the page
 * waits for the 401 that only the explorer gives. A reload keeps the code, which is in the fragment.
 */
const SCRIPT = `const check = () => fetch("/token").then(({ status }) => status === 401, () => false)
  .then((ready) => ready ? location.reload() : setTimeout(check, 150));
fetch("/trade", { method: "POST", body: location.hash.replace("#code=", "") })
  .then(async (response) => response.ok && history.replaceState(null, "", "#code=" + await response.text()))
  .finally(check);`;

interface WaitingPage {
  port: number;
  link: string;
  /** Frees the port, and gives the digest of the code that the user has by now. */
  close(): Promise<string>;
}

/** Holds the page's port while Claude Code shows its dialogs, so that the link works from the moment it is given out. */
export function serveWaitingPage(wanted: number): WaitingPage {
  let code = randomSecret();
  const app = new Hono().use(guard(() => port))
    .use(async (c, next) => {
      // A connection that stayed open would keep the browser talking to this server.
      c.header("Connection", "close");
      await next();
    })
    .get("/", (c) => c.html(PAGE))
    .get("/waiting.css", (c) => c.body(STYLE, 200, { "Content-Type": "text/css" }))
    .get("/waiting.js", (c) => c.body(SCRIPT, 200, { "Content-Type": "text/javascript" }))
    .post(
      "/trade",
      bodyLimit({ maxSize: 200 }),
      async (c) => {
        if (!isSameSecret(await c.req.text(), code)) return c.body(null, 401);
        code = randomSecret();
        return c.text(code);
      },
    )
    .notFound((c) => c.text("Claude Code has not started the explorer yet", 503));
  const server = listen(wanted, app.fetch);
  const port: number = server.addr.port;
  return { port, link: linkFor(port, code), close: () => server.shutdown().then(() => digestOf(code)) };
}
