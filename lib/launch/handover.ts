import { existsSync, rmSync } from "node:fs";
import { join, sep } from "node:path";
import * as z from "zod";
import { parseJson } from "../protocol/parse.ts";
import { makeStateDir, type Repo } from "../repo/mod.ts";

/** Claude's shell and any `claude` run from it see this variable too, so it holds no secret. */
export const HANDOVER_VARIABLE = "CODEBASE_EXPLORER_LAUNCH";

const WATCH_MS = 20;

const handoverSchema = z.object({
  root: z.string(),
  /** The plugin's id, when its server is the one that is meant. */
  plugin: z.string().optional(),
  relay: z.boolean(),
  port: z.int(),
  /** The name of a file in the state folder. The one process that deletes it gets the port and the code. */
  ticket: z.uuid(),
});

/** What `start` tells the `channel` that Claude Code spawns, about this launch only. */
export type Handover = z.infer<typeof handoverSchema>;

function ticketPath(repo: Repo, ticket: string): string {
  return join(repo.stateDir, `${ticket}.ticket`);
}

/** The launch that this process is part of, unless that was for another repo or another server. */
export function readHandover(repo: Repo, asPlugin: boolean): Handover | undefined {
  const text = Deno.env.get(HANDOVER_VARIABLE);
  if (!text) return undefined;
  const handover = parseJson(handoverSchema, text, `read ${HANDOVER_VARIABLE}`);
  // `start --repo` may name a folder below the git root that a bare `channel` finds.
  const isThisRepo = join(handover.root, sep).startsWith(join(repo.root, sep));
  return isThisRepo && asPlugin === (handover.plugin !== undefined) ? handover : undefined;
}

/** Creates the ticket file and locks it. Once a server deletes it, `release` runs and its result is written there. */
export async function offerTicket(repo: Repo, ticket: string, release: () => Promise<string>): Promise<Disposable> {
  await makeStateDir(repo);
  const path = ticketPath(repo, ticket);
  const file = await Deno.open(path, { createNew: true, write: true });
  await file.lock(true);
  const timer = setInterval(() => {
    if (existsSync(path)) return;
    clearInterval(timer);
    release().then((digest) => file.write(new TextEncoder().encode(digest))).finally(() => file.close());
  }, WATCH_MS);
  return {
    [Symbol.dispose](): void {
      clearInterval(timer);
      rmSync(path, { force: true });
    },
  };
}

/** Waits until `start` has freed the port, and gives the digest of the user's code. Nothing if another server came first. */
export async function takeTicket(repo: Repo, ticket: string): Promise<string | undefined> {
  try {
    const file = await Deno.open(ticketPath(repo, ticket));
    await Deno.remove(ticketPath(repo, ticket));
    await file.lock(false);
    return await new Response(file.readable).text();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}
