import { rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { jsonParser } from "../protocol/parse.ts";
import { claimStateDir, JsonFolder, makeStateDir, type Repo, writeAtomically } from "../repo/mod.ts";

const recordSchema = z.object({
  id: z.string(),
  port: z.int(),
  startedAt: z.number(),
  /** Whether Claude Code spawned it. */
  attached: z.boolean(),
  acceptsOutside: z.boolean(),
});

/** What a live process tells the others on its repo. It holds no secret. */
type SessionRecord = z.infer<typeof recordSchema>;

export function sessionsFolder(repo: Repo): string {
  return join(repo.stateDir, "sessions");
}

/** Holds the line that the plugin's mod shows in Claude Code. */
export function statusFile(repo: Repo, id: string): string {
  return join(sessionsFolder(repo), `${id}.status`);
}

function forget(repo: Repo, id: string): void {
  for (const extension of ["json", "lock", "status"]) {
    rmSync(join(sessionsFolder(repo), `${id}.${extension}`), { force: true });
  }
}

/** Leaves a record for as long as this process lives. A held lock shows that it does; a process id could be reused. */
export async function announceSession(repo: Repo, record: SessionRecord): Promise<Disposable> {
  await claimStateDir(repo);
  const folder = await makeStateDir(repo, "sessions");
  const lock = await Deno.open(join(folder, `${record.id}.lock`), { create: true, write: true });
  await lock.lock(true);
  await writeAtomically(join(folder, `${record.id}.json`), JSON.stringify(record));
  return {
    [Symbol.dispose](): void {
      lock.close();
      forget(repo, record.id);
    },
  };
}

function isAlive(repo: Repo, id: string): boolean {
  try {
    using lock = Deno.openSync(join(sessionsFolder(repo), `${id}.lock`));
    return !lock.tryLockSync(false);
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** The live processes on a repo, newest first. The records of dead ones are cleared away. */
export function liveSessions(repo: Repo): SessionRecord[] {
  const records = new JsonFolder(sessionsFolder(repo), "session", jsonParser(recordSchema));
  const live: SessionRecord[] = [];
  for (const [id, loaded] of records.readAll()) {
    if (!isAlive(repo, id)) forget(repo, id);
    else if ("value" in loaded) live.push(loaded.value);
  }
  return live.sort((a, b) => b.startedAt - a.startedAt);
}
