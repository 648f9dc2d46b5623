import { join } from "node:path";
import type { Repo } from "./repo.ts";

/** Makes the repo's state folder, or one in it, for this user alone: threads hold private text. */
export async function makeStateDir(repo: Repo, name = "."): Promise<string> {
  const folder = join(repo.stateDir, name);
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Runs a task while no other process on this repo runs one of the same name. A process that dies frees its lock. */
export async function withLock<Result>(repo: Repo, name: string, task: () => Promise<Result>): Promise<Result> {
  using file = await Deno.open(join(await makeStateDir(repo), `${name}.lock`), { create: true, write: true });
  await file.lock(true);
  return await task();
}
