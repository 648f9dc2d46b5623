import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { type Repo, writeAtomically } from "../repo/mod.ts";
import type { Extracted } from "./extract/import.ts";
import { type Facts, hashOf } from "./facts.ts";

/** Raise it when the same file would give other facts or imports. */
const FORMAT = 1;

/** What reading and parsing found. Resolution is quick and depends on every file, so it is never kept. */
export interface Cache {
  /** `stamp` is absent for a file that was read so soon after a write that another could have gone unnoticed. */
  files: Map<string, { stamp?: string; facts: Facts }>;
  /** By the hash of a head, so a moved file, or an edit below the imports, needs no parsing. */
  imports: Map<string, Extracted>;
}

function pathOf(repo: Repo): string {
  return join(repo.cacheDir, "scan");
}

/** It vouches that this version wrote the body and that it is whole, which is quicker than checking its shape. */
function sealOf(body: string): string {
  return `${manifest.version} ${FORMAT} ${hashOf(body)}`;
}

/** The cache, or an empty one if it is missing, damaged or another version's. */
export async function loadCache(repo: Repo): Promise<Cache> {
  const [seal, body = ""] = (await Deno.readTextFile(pathOf(repo)).catch(() => "")).split("\n", 2);
  const { files, imports } = seal === sealOf(body) ? JSON.parse(body) : { files: [], imports: [] };
  return { files: new Map(files), imports: new Map(imports) };
}

export async function saveCache(repo: Repo, { files, imports }: Cache): Promise<void> {
  const body = JSON.stringify({ files: [...files], imports: [...imports] });
  await writeAtomically(pathOf(repo), `${sealOf(body)}\n${body}`).catch(() => {
    // With a full or read-only disk, the next start is slower and nothing else is lost.
  });
}
