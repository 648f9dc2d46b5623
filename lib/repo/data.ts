import { extname } from "node:path";
import { gitFields } from "./git.ts";
import type { Repo } from "./repo.ts";

const DATA =
  /\.([ct]sv|jsonl|ndjson|log|parquet|arrow|avro|bin|dat|db|sqlite3?|dump|np[yz]|pkl|pth?|h5|onnx|safetensors)$/i;
const DATA_IF_LARGE = /\.((geo)?json|txt|xml|svg)$|(^|\/)[^./]+$/i;
const LARGE_BYTES = 256_000;

const NEVER_DATA = /\.([mc]?[jt]sx?|vue|svelte|astro|pyi?|go)$|(^|\/)(package|deno|[jt]sconfig[\w.-]*)\.json$/;
const DATA_SET_BYTES = 20_000_000;

/** Whether its name and size show a file to be data, of which a work tree may hold gigabytes. It is read only when it is asked for by name. */
export function isData(path: string, bytes: number): boolean {
  return DATA.test(path) || (bytes > LARGE_BYTES && DATA_IF_LARGE.test(path));
}

type Sized = [path: string, size: { bytes: number }];

function bytesOf(files: Sized[]): number {
  return files.reduce((sum, [, { bytes }]) => sum + bytes, 0);
}

/** The files of the innermost folders that hold too much, so that those elsewhere are not taken along. */
function inFullFolders(files: Sized[], depth = 1): Sized[] {
  if (bytesOf(files) <= DATA_SET_BYTES) return [];
  const folders = Map.groupBy(files, ([path]) => path.split("/", depth).join("/")).values();
  const inner = [...folders].flatMap((some) => some.length > 1 ? inFullFolders(some, depth + 1) : []);
  return bytesOf(files) - bytesOf(inner) > DATA_SET_BYTES ? files : inner;
}

/**
 * Of some untracked files, those that together with the others of their extension are too much to be handwritten. Large
 * and small files count apart, so that one `backup.sql` does not make data of a new migration.
 */
export function dataSetsIn(files: Iterable<Sized>): Set<string> {
  const others = [...files].filter(([path]) => !NEVER_DATA.test(path));
  const sets = Map.groupBy(others, ([path, { bytes }]) => `${extname(path)} ${bytes > LARGE_BYTES}`).values();
  return new Set(sets.flatMap((set) => inFullFolders(set)).map(([path]) => path));
}

/** The same for any files. Git is asked which are tracked only if that matters. */
export async function untrackedDataSets(repo: Repo, files: ReadonlyMap<string, Sized[1]>): Promise<Set<string>> {
  const suspects = dataSetsIn(files);
  if (suspects.size === 0 || !repo.inGit) return suspects;
  const untracked = suspects.difference(new Set(await gitFields(repo, ["ls-files", "-z"])));
  return dataSetsIn([...files].filter(([path]) => untracked.has(path)));
}
