import { extname } from "node:path";
import { gitFields } from "./git.ts";
import type { Repo } from "./repo.ts";

const DATA =
  /\.([ct]sv|jsonl|ndjson|log|parquet|arrow|avro|bin|dat|db|sqlite3?|dump|np[yz]|pkl|pth?|h5|onnx|safetensors)$/i;
const DATA_IF_LARGE = /\.((geo)?json|txt|xml|svg)$|(^|\/)[^./]+$/i;
const LARGE_BYTES = 256_000;

const CODE = /\.([mc]?[jt]sx?|vue|svelte|astro|pyi?|go)$/;
const DATA_SET_BYTES = 20_000_000;

/** Whether its name and size show a file to be data, of which a work tree may hold gigabytes. It is read only when it is asked for by name. */
export function isData(path: string, bytes: number): boolean {
  return DATA.test(path) || (bytes > LARGE_BYTES && DATA_IF_LARGE.test(path));
}

type Sized = [path: string, size: { bytes: number }];

/**
 * Of some untracked files, those that together with the others of their extension are too much to be handwritten. Large
 * and small files count apart, so that one `backup.sql` does not make data of a new migration.
 */
export function dataSetsIn(files: Iterable<Sized>): Set<string> {
  const others = [...files].filter(([path]) => !CODE.test(path));
  const sets = [...Map.groupBy(others, ([path, { bytes }]) => `${extname(path)} ${bytes > LARGE_BYTES}`).values()]
    .filter((set) => set.reduce((sum, [, { bytes }]) => sum + bytes, 0) > DATA_SET_BYTES);
  return new Set(sets.flat().map(([path]) => path));
}

/** The same for any files. Git is asked which are tracked only if that matters. */
export async function untrackedDataSets(repo: Repo, files: ReadonlyMap<string, Sized[1]>): Promise<Set<string>> {
  const suspects = dataSetsIn(files);
  if (suspects.size === 0 || !repo.inGit) return suspects;
  const untracked = suspects.difference(new Set(await gitFields(repo, ["ls-files", "-z"])));
  return dataSetsIn([...files].filter(([path]) => untracked.has(path)));
}
