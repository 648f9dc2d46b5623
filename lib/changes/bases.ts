import { clip } from "../text/words.ts";
import type { BaseChoice, Changes } from "../protocol/changes.ts";
import { commitsFrom, defaultBranch, findCommit, mergeBase, type Repo } from "../repo/mod.ts";

/** The word that stands for the commit where the branch left the default branch. */
export const MERGE_BASE = "merge-base";

const RECENT_COMMITS = 10;

/** Finds the commit that a user means. Before the first commit, HEAD is an empty repo. */
export async function findBase(repo: Repo, name: string): Promise<Changes["base"]> {
  const refusal = (reason: string): Error => new Error(`Cannot compare with "${name}": ${reason}`);
  if (!repo.inGit) throw refusal("the folder is not in a git repo");
  if (name === MERGE_BASE) {
    const branch = await defaultBranch(repo);
    if (!branch) throw refusal("there is no default branch, such as main; name a revision");
    const commit = await mergeBase(repo, branch);
    if (!commit) {
      throw refusal(`HEAD and ${branch} share no commit here; a shallow clone needs "git fetch --unshallow"`);
    }
    return { name, commit: commit.id, title: commit.title };
  }
  const commit = await findCommit(repo, name);
  if (commit) return { name, commit: commit.id, title: commit.title };
  if (name === "HEAD") return { name };
  throw refusal("this clone has no such commit");
}

/** What a user is likely to compare with, likeliest first. */
export async function baseChoices(repo: Repo): Promise<BaseChoice[]> {
  if (!repo.inGit) return [];
  const choices = [{ base: "HEAD", label: "Uncommitted changes" }];
  const [head, branch] = await Promise.all([findCommit(repo, "HEAD"), defaultBranch(repo)]);
  if (!head) return choices;
  const fork = branch ? await mergeBase(repo, branch) : undefined;
  if (fork && fork.id !== head.id) choices.push({ base: MERGE_BASE, label: `This branch, against ${branch}` });
  const commits = await commitsFrom(repo, head.id, RECENT_COMMITS + 1);
  // To see a commit's work, compare with the one before it.
  return choices.concat(
    commits.slice(1).map(({ id }, index) => ({
      base: id.slice(0, 12),
      label: `From ${commits[index].id.slice(0, 7)} on: ${clip(commits[index].title, 60)}`,
    })),
  );
}
