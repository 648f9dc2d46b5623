import { clip } from "../text/words.ts";
import { type Base, type BaseChoice, type FileList, LAST_LOOK, MERGE_BASE } from "../protocol/changes.ts";
import { commitsFrom, defaultBranch, findCommit, mergeBase, type Repo } from "../repo/mod.ts";

const RECENT_COMMITS = 10;
const MOST_COMMITS = 200;

/** Finds the commit that a user means. Before the first commit, HEAD is an empty repo. */
export async function findBase(repo: Repo, name: string): Promise<Base> {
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

/** The commits that HEAD has on top of a base. There are none to name if it lies far back, or on another branch. */
export async function commitsSince(repo: Repo, { name, commit }: Base): Promise<FileList["commits"]> {
  if (!commit || name === "HEAD" || name === LAST_LOOK) return [];
  const history = await commitsFrom(repo, "HEAD", MOST_COMMITS + 1).catch(() => []);
  const since = history.slice(0, Math.max(0, history.findIndex(({ id }) => id === commit)));
  return since.map(({ id, title }) => ({ id, title }));
}

/** What a user is likely to compare with, likeliest first. */
export async function baseChoices(repo: Repo): Promise<BaseChoice[]> {
  if (!repo.inGit) return [];
  const choices = [{ base: "HEAD", label: "Uncommitted changes" }, { base: LAST_LOOK, label: "Since I last looked" }];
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
