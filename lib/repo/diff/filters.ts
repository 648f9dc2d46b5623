import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { count } from "../../text/words.ts";
import { statusOf } from "../files.ts";
import { gitFields } from "../git.ts";
import { blobSizes, readBlobs } from "../history.ts";
import type { Repo } from "../repo.ts";
import type { Difference, WorkTreeDiff } from "./difference.ts";

const LFS_POINTER = /^version https:\/\/git-lfs\S+\n(?:.*\n)*?oid sha256:(\w+)\nsize (\d+)\n/;
const MAX_POINTER_BYTES = 1024;
/** An older git ignores settings in the environment, and then does not list this one. */
const PROBE = "explorer.probe";

/** Settings that empty each filter that git's config defines. No flag turns them off. */
export async function withoutFilters(repo: Repo): Promise<Record<string, string>> {
  const keys = await gitFields(repo, ["config", "--list", "--name-only", "-z"], { config: { [PROBE]: "1" } });
  const filters = keys.filter((key) => key.startsWith("filter.")).map((key) => key.slice(0, key.lastIndexOf(".")));
  if (filters.length > 0 && !keys.includes(PROBE)) {
    throw new Error("Cannot compare without running the repo's git filters: that needs git 2.31 or later");
  }
  return Object.fromEntries(filters.flatMap((filter) => [
    ...["clean", "smudge", "process"].map((step) => [`${filter}.${step}`, ""]),
    [`${filter}.required`, "false"],
  ]));
}

async function matchesPointer(repo: Repo, file: string, pointer: Uint8Array | undefined): Promise<boolean | undefined> {
  const [, id, size] = LFS_POINTER.exec(new TextDecoder().decode(pointer)) ?? [];
  if (id === undefined) return undefined;
  const status = statusOf(repo, file);
  if (status?.kind !== "file" || status.bytes !== Number(size)) return false;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(join(repo.root, file))) hash.update(chunk);
  return hash.digest("hex") === id;
}

/** A file that has a filter differs from what git stores. For LFS the stored pointer tells whether it really changed. */
export async function settleFiltered(
  repo: Repo,
  all: Difference[],
  config: Record<string, string>,
): Promise<WorkTreeDiff> {
  const read = all.filter(({ change, baseBlob, unstaged }) => change.status === "modified" && baseBlob && unstaged);
  if (read.length === 0 || Object.keys(config).length === 0) return { differences: all, caveats: [] };
  const input = read.map(({ change }) => `${change.file}\0`).join("");
  const attributes = await gitFields(repo, ["check-attr", "-z", "--stdin", "filter"], { input });
  const filtered = read.filter((_, index) => `filter.${attributes[index * 3 + 2]}.clean` in config);
  const sizes = await blobSizes(repo, filtered.flatMap(({ baseBlob }) => baseBlob ?? []));
  const pointers = await readBlobs(repo, new Map([...sizes].filter(([, size]) => size < MAX_POINTER_BYTES)));
  const unchanged = new Set<Difference>();
  let unsure = 0;
  for (const difference of filtered) {
    const matches = await matchesPointer(repo, difference.change.file, pointers.get(difference.baseBlob ?? ""));
    if (matches) unchanged.add(difference);
    if (matches === undefined) unsure++;
  }
  return {
    differences: all.filter((difference) => !unchanged.has(difference)),
    caveats: unsure > 0 ? [`${count(unsure, "file")} may differ only by a git filter, which is never run here.`] : [],
  };
}
