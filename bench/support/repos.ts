import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { benchHome, runProgram } from "./programs.ts";

/** Packages that ship their source, each with the folders that hold it. */
const PINNED: Record<string, string[]> = {
  "rxjs@7.8.2": ["src"],
  "three@0.180.0": ["src", "examples/jsm"],
  "monaco-editor@0.52.2": ["esm"],
};

export interface BenchRepo {
  name: string;
  root: string;
}

/** Makes a folder a git repo with everything in it committed. */
export async function commitAll(root: string): Promise<void> {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"];
  for (const args of [["init", "-q", "-b", "main"], ["add", "-A"], ["commit", "-q", "-m", "Add the source"]]) {
    await runProgram(["git", ...identity, ...args], { cwd: root });
  }
}

async function fetchPackage(pinned: string, folders: string[]): Promise<BenchRepo> {
  const root = join(benchHome(), "repos", pinned);
  if (!existsSync(root)) {
    const work = `${root}.part`;
    rmSync(work, { recursive: true, force: true });
    mkdirSync(work, { recursive: true });
    const archive = (await runProgram(["npm", "pack", "--silent", "--ignore-scripts", pinned], { cwd: work })).trim();
    await runProgram(["tar", "-xzf", archive, ...["package.json", ...folders].map((path) => `package/${path}`)], {
      cwd: work,
    });
    await commitAll(join(work, "package"));
    renameSync(join(work, "package"), root);
    rmSync(work, { recursive: true });
  }
  return { name: pinned, root };
}

/** The pinned packages as git repos, fetched at first use. */
export function pinnedRepos(): Promise<BenchRepo[]> {
  return Promise.all(Object.entries(PINNED).map(([pinned, folders]) => fetchPackage(pinned, folders)));
}

/** The repos that a benchmark's arguments name, or else the pinned ones. */
export async function reposFrom(folders: string[]): Promise<BenchRepo[]> {
  if (folders.length === 0) return await pinnedRepos();
  return folders.map((folder) => ({ name: basename(resolve(folder)), root: resolve(folder) }));
}

/** A copy that a benchmark may edit. */
export function copyRepo({ name, root }: BenchRepo, into: string): BenchRepo {
  const copy = join(into, name);
  cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== "node_modules" });
  return { name, root: copy };
}
