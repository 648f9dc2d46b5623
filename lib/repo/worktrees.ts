import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { git } from "./git.ts";
import type { Repo } from "./repo.ts";

export interface Worktree {
  top: string;
  /** The explored folder in that checkout, as an absolute, real path. */
  root: string;
  /** Its branch, or its folder's name if it has none. */
  name: string;
}

/** The repo's checkouts that exist, the main one first. */
export async function listWorktrees(repo: Repo): Promise<Worktree[]> {
  if (!repo.inGit) return [];
  // Older versions of git have no `-z` here. A path with a line break then names nothing, and is left out.
  const [listing, prefix] = await Promise.all([
    git(repo, ["worktree", "list", "--porcelain"]),
    git(repo, ["rev-parse", "--show-prefix"]),
  ]);
  return listing.split("\n\n").flatMap((entry) => {
    const top = /^worktree (.+)/.exec(entry)?.[1] ?? "";
    const root = join(top, prefix.replace(/\n$/, ""));
    if (!top || !existsSync(join(top, ".git")) || !existsSync(root)) return [];
    const name = /^branch refs\/heads\/(.+)/m.exec(entry)?.[1] ?? basename(top);
    return [{ top: realpathSync(top), root: realpathSync(root), name }];
  });
}
