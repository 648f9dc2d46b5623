import { basename, dirname, resolve } from "node:path";
import { git, gitBytes, gitFields } from "./git.ts";
import type { Repo } from "./repo.ts";

interface Commit {
  id: string;
  title: string;
  /** Seconds since 1970. */
  time: number;
}

/** The commit that a revision names, if there is one. */
export async function findCommit(repo: Repo, revision: string): Promise<Commit | undefined> {
  if (revision.startsWith("-") || revision.includes("\0")) return undefined;
  // Two steps, because a revision such as `:/fix` would take a suffix as part of its text.
  const id = await git(repo, ["rev-parse", "--quiet", "--verify", revision]).catch(() => "");
  // Any forty hex digits pass the first step.
  return /^[0-9a-f]+\n$/.test(id) ? (await commitsFrom(repo, id.trim(), 1).catch(() => []))[0] : undefined;
}

/** A commit and its first parents, newest first. */
export async function commitsFrom(repo: Repo, id: string, most: number): Promise<Commit[]> {
  const lines = await gitFields(repo, ["log", "-z", "--first-parent", `-${most}`, "--format=%H %ct %s", id, "--"]);
  return lines.map((line) => {
    const [id, time, ...words] = line.split(" ");
    return { id, title: words.join(" "), time: Number(time) };
  });
}

/** The branch that work is merged into: the one that the remote calls its own, or else one with a usual name. */
export async function defaultBranch(repo: Repo): Promise<string | undefined> {
  const usual = ["main", "master", "trunk", "develop"];
  const refs = [
    ...["origin", "upstream"].flatMap((remote) => ["HEAD", ...usual].map((name) => `refs/remotes/${remote}/${name}`)),
    ...usual.map((name) => `refs/heads/${name}`),
  ];
  const lines = (await git(repo, ["for-each-ref", "--format=%(refname) %(symref)", ...refs])).split("\n");
  const targets = new Map(lines.map((line) => line.split(" ")).map(([ref, target]) => [ref, target || ref]));
  return refs.map((ref) => targets.get(ref)).find(Boolean)?.replace(/^refs\/(heads|remotes)\//, "");
}

/** Where HEAD and a branch part. A shallow clone may not reach that far back. */
export async function mergeBase(repo: Repo, branch: string): Promise<Commit | undefined> {
  const id = await git(repo, ["merge-base", "HEAD", branch]).catch(() => undefined);
  return id === undefined ? undefined : await findCommit(repo, id.trim());
}

/** The files that each commit changed, in the `days` up to the newest commit. */
export async function recentCommits(repo: Repo, days: number): Promise<string[][]> {
  const head = repo.inGit ? await findCommit(repo, "HEAD") : undefined;
  if (!head) return [];
  const since = `--since=@${Math.max(0, Math.round(head.time - days * 86_400))} +0000`;
  // A first commit adds every file, as does the oldest one of a shallow clone; neither says where the work is.
  const options = ["-z", "--format=tformat:/", "--name-only", "--no-renames", "--relative", "--min-parents=1"];
  const commits: string[][] = [];
  for (const field of await gitFields(repo, ["log", ...options, since, head.id, "--"])) {
    const files = commits[commits.length - 1];
    // No path is "/", so that starts a commit. Git puts a line break before a commit's first file.
    if (field === "/") commits.push([]);
    else files.push(files.length === 0 ? field.slice(1) : field);
  }
  return commits.filter((files) => files.length > 0);
}

/** The size of each blob that the clone has. */
export async function blobSizes(repo: Repo, ids: string[]): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  // Asked about a blob that a partial clone lacks, `cat-file` gives up on the rest too.
  const onlyPresent = ["--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"];
  const input = await git(repo, ["rev-list", ...onlyPresent], { input: ids.join("\n") + "\n" });
  const lines = (await git(repo, ["cat-file", "--batch-check"], { input })).split("\n");
  const blobs = lines.map((line) => line.split(" ")).filter(([, type]) => type === "blob");
  return new Map(blobs.map(([id, , size]) => [id, Number(size)]));
}

/** The stored bytes of blobs that `blobSizes` found, with no filter or conversion applied. */
export async function readBlobs(repo: Repo, sizes: ReadonlyMap<string, number>): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  if (sizes.size === 0) return blobs;
  const output = await gitBytes(repo, ["cat-file", "--batch"], { input: [...sizes.keys()].join("\n") + "\n" });
  let at = 0;
  for (const [id, size] of sizes) {
    const start = output.indexOf(0x0a, at) + 1;
    blobs.set(id, output.subarray(start, start + size));
    at = start + size + 1;
  }
  return blobs;
}

/** The top of the work tree that holds the git folder, which a linked work tree does not. */
export async function mainWorkTree(repo: Repo): Promise<string> {
  if (!repo.inGit) return repo.root;
  const [top, common] = (await git(repo, ["rev-parse", "--show-toplevel", "--git-common-dir"])).split("\n");
  return basename(common) === ".git" ? dirname(resolve(repo.root, common)) : top;
}
