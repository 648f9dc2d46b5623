import { statSync } from "node:fs";
import { join } from "node:path";

import { type Snapshot } from "../graph/mod.ts";
import { CacheFile, type Difference, hashOf, type Repo } from "../repo/mod.ts";
import type { Affected } from "./affected.ts";

/** All that the compiler's answer depends on: both versions of every file, and the installed types. */
function keyOf({ root }: Repo, { files, graph }: Snapshot, differences: Difference[]): string {
  const installed = [".", ...graph.workspace.map(({ folder }) => folder)]
    .map((folder) => statSync(join(root, folder, "node_modules"), { throwIfNoEntry: false })?.mtimeMs);
  const versions = [...files].map(([path, { facts }]) => `${path} ${facts.version}`);
  return hashOf(JSON.stringify([installed, differences, versions, graph.edges]));
}

/** The compiler's part of a comparison takes longer than all the rest, so its last complete answer is kept. */
export async function cachedAffected(
  repo: Repo,
  snapshot: Snapshot,
  differences: Difference[],
  queries: () => Promise<{ affected: Affected; complete: boolean }>,
): Promise<Affected> {
  const file = new CacheFile<{ key: string; affected: Affected }>(repo, "changes");
  const [key, cached] = [keyOf(repo, snapshot, differences), await file.load()];
  if (cached?.key === key) return cached.affected;
  const { affected, complete } = await queries();
  if (complete) await file.save({ key, affected });
  return affected;
}
