import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import * as z from "zod";
import type { Explorer } from "../explorer.ts";
import { memoryChangeSchema, RECEIPT, seal, unseal } from "../protocol/drafts.ts";
import { LIMITS } from "../protocol/limits.ts";
import { jsonParser, parseJson } from "../protocol/parse.ts";
import { StateFile } from "../repo/mod.ts";
import { guard } from "./guard.ts";
import { isPortInUse, listen } from "./listen.ts";

const serversSchema = z.array(z.object({ port: z.int(), secret: z.string() }));
type Server = z.infer<typeof serversSchema>[number];

const MOST_EARLIER = 3;
/** A lower port was chosen by the user, who may want it again. A tab on such a port reconnects by itself. */
const FIRST_RANDOM_PORT = 32_768;

function draftsRoute({ pageMemory }: Explorer, { port, secret }: Server): Hono {
  return new Hono().use(guard(() => port)).post("/drafts", bodyLimit({ maxSize: LIMITS.socketMessage }), async (c) => {
    const text = await unseal(await c.req.arrayBuffer(), secret).catch(() => undefined);
    if (text === undefined) return c.text("Refused: wrong secret", 401);
    for (const change of parseJson(z.array(memoryChangeSchema), text, "read the drafts")) {
      await pageMemory.remember(change);
    }
    return c.body(await (await seal(RECEIPT, secret)).arrayBuffer());
  });
}

/**
 * A tab whose explorer has stopped can reach only its own port. So the next explorer listens there too, for nothing but
 * what was typed meanwhile. It never serves the page there: another program may have run code under that origin.
 */
export async function acceptEarlierDrafts(explorer: Explorer, own: Server): Promise<void> {
  const file = new StateFile(explorer.repo, "handover", jsonParser(serversSchema));
  const servers = await file.update((earlier = []) =>
    own.port >= FIRST_RANDOM_PORT ? [own, ...earlier.slice(0, MOST_EARLIER)] : earlier
  );
  for (const server of servers.filter((each) => each !== own).slice(0, MOST_EARLIER)) {
    try {
      listen(server.port, draftsRoute(explorer, server).fetch).unref();
    } catch (error) {
      // The port is in use if that explorer is still running, and then its tabs need no help.
      if (!isPortInUse(error)) throw error;
    }
  }
}
