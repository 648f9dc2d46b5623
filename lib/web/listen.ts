const LOOPBACK = "127.0.0.1";

/** Serves on loopback alone. Port 0 takes a free one. */
export function listen(
  port: number,
  handler: (request: Request) => Response | Promise<Response>,
): Deno.HttpServer<Deno.NetAddr> {
  // This variable would override the address given below.
  Deno.env.delete("DENO_SERVE_ADDRESS");
  try {
    // Without `onListen`, Deno announces the address on the terminal.
    const server = Deno.serve({ hostname: LOOPBACK, port, onListen: () => {} }, handler);
    if (server.addr.hostname === LOOPBACK) return server;
    server.shutdown();
    throw new Error(`Cannot serve the page: it was bound to ${server.addr.hostname} and not to ${LOOPBACK}`);
  } catch (error) {
    if (!(error instanceof Deno.errors.AddrInUse)) throw error;
    throw new Error(`Cannot serve the page: port ${port} is already in use; choose another --port, or leave it out`, {
      cause: error,
    });
  }
}

export function isPortInUse(error: unknown): boolean {
  return error instanceof Error && error.cause instanceof Deno.errors.AddrInUse;
}
