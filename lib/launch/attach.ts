import { openRepo, type Repo } from "../repo/mod.ts";
import { CODE_LIFETIME_MS } from "../web/access.ts";
import { isPortInUse } from "../web/listen.ts";
import { claudeLine } from "./commands.ts";
import { type Handover, takeTicket } from "./handover.ts";
import { type Session, startSession } from "./session.ts";

interface AttachOptions {
  /** The port that the command line asks for. */
  port?: number;
  /** The plugin's id, for its server. */
  plugin?: string;
  handover?: Handover;
}

/** Starts the session of a process that Claude Code spawned, and takes over the page that `start` opened for it. */
export async function attachSession(found: Repo, { port, plugin, handover }: AttachOptions): Promise<Session> {
  const repo = handover ? openRepo(handover.root) : found;
  // `start` chooses its repo before Claude Code runs, and `claude --worktree` then goes elsewhere.
  const startFolder = handover ? undefined : Deno.cwd();
  const startOn = (port: number): Promise<Session> =>
    startSession(repo, { port, attached: true, launchCommand: claudeLine(handover?.plugin ?? plugin), startFolder });
  if (!handover || port !== undefined) return await startOn(port ?? 0);
  const digest = await takeTicket(repo, handover.ticket);
  try {
    // A server that Claude Code restarts gets the same port, which the user may have forwarded.
    const session = await startOn(handover.port);
    if (digest) session.web.access.expectCode(digest, "user", Date.now() + CODE_LIFETIME_MS);
    return session;
  } catch (error) {
    if (!isPortInUse(error)) throw error;
    // The program that took the port may be sent the link's code, so that code is not accepted here.
    return await startOn(0);
  }
}
