import type { MiddlewareHandler } from "hono";

export const OUTSIDE_PATH = "/outside";
/** Holds the secret for outside events. Without it, the server has no such endpoint. */
export const SECRET_VARIABLE = "CODEBASE_EXPLORER_SECRET";

function securityHeaders(host: string): Record<string, string> {
  return {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
      `font-src data:; connect-src 'self' ws://${host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
  };
}

/** Stands before every route. The Host check stops DNS rebinding, and the Origin check stops other sites and ports. */
export function guard(port: () => number): MiddlewareHandler {
  return async (c, next) => {
    const host = `127.0.0.1:${port()}`;
    const origin = c.req.header("origin");
    const isSocket = c.req.header("upgrade") !== undefined;
    for (const [name, value] of Object.entries(isSocket ? {} : securityHeaders(host))) c.header(name, value);
    if (c.req.header("host") !== host) return c.text(`Refused: this server answers only at http://${host}/`, 403);
    // Outside events come from programs, which send no Origin; a browser always does.
    const expected = c.req.path === OUTSIDE_PATH ? undefined : `http://${host}`;
    const onlyReads = !isSocket && ["GET", "HEAD"].includes(c.req.method);
    if (origin !== expected && !(onlyReads && origin === undefined)) return c.text("Refused: wrong Origin", 403);
    await next();
  };
}
