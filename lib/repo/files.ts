import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { ancestorsOf } from "../protocol/paths.ts";
import { count } from "../text/words.ts";
import { gitFields } from "./git.ts";
import type { Repo } from "./repo.ts";
import { OFF_MAP, walk } from "./walk.ts";

export const MAX_FILES = 200_000;

/** The coarsest clock that a file system stamps writes with. */
const CLOCK_TICK_MS = 2000;

/** Spares git the walk through packages that no .gitignore names. */
export const NOT_IGNORED = ["--exclude-standard", "--exclude=node_modules"];

/** What can be known of a file without reading it. */
export interface FileStatus {
  kind: "file" | "link";
  bytes: number;
  /** Differs after any write, unless the write came within the same tick of the file system's clock. */
  stamp: string;
  /** Whether that tick is surely over. */
  isSettled: boolean;
}

/** The paths that git tracks or does not ignore, sorted. Some may be gone from the disk, or not be files. */
export async function listPaths(repo: Repo): Promise<string[]> {
  if (!existsSync(repo.root)) throw new Error(`Cannot scan "${repo.root}": the folder is gone`);
  let listed = repo.inGit ? await gitFields(repo, ["ls-files", "-z", "--cached", "--others", ...NOT_IGNORED]) : [];
  // Git lists nothing in a folder that a repo above it ignores, such as an installed package.
  if (listed.length === 0 && !existsSync(join(repo.root, ".git"))) listed = (await walk(repo, MAX_FILES)).files;
  // A file with a merge conflict is listed once for each side.
  return [...new Set(listed)].filter((path) => !OFF_MAP.test(path)).sort();
}

/** Those of some paths that are not listed even where they exist: ignored, or in a submodule. A folder ends in `/`. */
export async function unlistedAmong(repo: Repo, paths: string[]): Promise<string[]> {
  // Git refuses a path that leaves the repo or passes a symbolic link.
  const isLink = (folder: string): boolean => lstat(join(repo.root, folder))?.isSymlink === true;
  const inside = paths.filter((path) => !/^(\.\.)?\//.test(path) && !ancestorsOf(path).slice(0, -1).some(isLink));
  if (!repo.inGit || inside.length === 0) return [];
  const input = inside.map((path) => `./${path}\0`).join("");
  const ignored = await gitFields(repo, ["check-ignore", "-z", "--no-index", "--stdin"], {
    input,
    mayFindNothing: true,
  });
  const submodules = (await gitFields(repo, ["ls-files", "-z", "--stage"]))
    .flatMap((entry) => /^160000 .*?\t(.*)/s.exec(entry)?.[1] ?? []);
  return [
    ...ignored.map((path) => path.slice("./".length)),
    ...inside.filter((path) => submodules.some((folder) => path.startsWith(`${folder}/`))),
  ];
}

export function checkFileCount(repo: Repo, paths: string[]): void {
  if (paths.length <= MAX_FILES) return;
  throw new Error(
    `Cannot scan "${repo.name}": it has more than ${count(MAX_FILES, "file")}. ` +
      'Open one of its folders with --repo, or leave some out with "exclude" in .explorer/config.json',
  );
}

function lstat(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    // It is gone, or a folder above it has become a file or may not be entered.
    return undefined;
  }
}

/** Nothing for a path that is gone, or is a folder (as a submodule is), a FIFO or a device. */
export function statusOf(repo: Repo, path: string): FileStatus | undefined {
  const stats = lstat(`${repo.root}/${path}`);
  if (!stats || !(stats.isFile || stats.isSymlink)) return undefined;
  const { size, ino, mtime, ctime } = stats;
  const changedAt = (ctime ?? mtime)?.getTime() ?? Infinity;
  return {
    kind: stats.isFile ? "file" : "link",
    bytes: size,
    stamp: `${size}:${mtime?.getTime()}:${changedAt}:${ino}`,
    isSettled: changedAt < Date.now() - CLOCK_TICK_MS,
  };
}

/** Where a symbolic link ends, from the root; nothing if it is broken or loops. */
export function linkTarget(repo: Repo, path: string): string | undefined {
  const full = join(repo.root, path);
  return existsSync(full) ? relative(repo.root, Deno.realPathSync(full)).replaceAll(sep, "/") || "." : undefined;
}

/** Whether a listed path is a submodule or another repo inside this one. Git lists none of its files. */
export function isNestedRepo(repo: Repo, path: string): boolean {
  return lstat(join(repo.root, path))?.isDirectory === true && existsSync(join(repo.root, path, ".git"));
}

/** Stays the same when a file or folder is renamed, and differs for a new one at its path. */
export function identityOf(path: string): string {
  const { ino, birthtime } = Deno.statSync(path);
  return `${ino}:${birthtime?.getTime()}`;
}
