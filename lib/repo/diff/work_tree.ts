import { existsSync } from "node:fs";
import { copyFile, stat, utimes } from "node:fs/promises";
import { join, resolve } from "node:path";
import { count, messageOf } from "../../text/words.ts";
import { dataSetsIn, isData } from "../data.ts";
import { type Difference, parseDiff, type WorkTreeDiff } from "./difference.ts";
import { NOT_IGNORED, statusOf } from "../files.ts";
import { settleFiltered, withoutFilters } from "./filters.ts";
import { git, gitFields, type GitOptions } from "../git.ts";
import { blobSizes } from "../history.ts";
import type { Repo } from "../repo.ts";
import { scratchFolder } from "../temporary.ts";
import { MAX_FILE_BYTES } from "../source.ts";

const NOTES = /(^|\/)\.explorer\//;

/** Looking for edits inside a submodule would run git there, with that repo's own filters. */
const RAW = ["-z", "--raw", "--no-abbrev", "--relative", "--ignore-submodules=dirty"];
const FULL = [...RAW, "--numstat", "--find-renames", "--no-ext-diff", "--no-textconv"];

/**
 * Makes a copy of the index that also lists the untracked files, so that git compares them and finds renames among them.
 * Untracked data is not worth reading, and is returned instead.
 */
async function prepareIndex(
  repo: Repo,
  index: string,
  config: Record<string, string>,
  anyId: string,
): Promise<Difference[]> {
  const [untracked, places] = await Promise.all([
    gitFields(repo, ["ls-files", "-z", "--others", ...NOT_IGNORED]),
    git(repo, ["rev-parse", "--git-path", "index", "--show-prefix"]),
  ]);
  const [indexPath, prefix] = places.split("\n");
  const sizes = new Map(
    untracked.filter((path) => !path.endsWith("/")).map((path) => [path, statusOf(repo, path) ?? { bytes: 0 }]),
  );
  const data = dataSetsIn(sizes);
  for (const [path, { bytes }] of sizes) if (isData(path, bytes)) data.add(path);
  const compared = [...sizes.keys()].filter((path) => !data.has(path));
  const real = resolve(repo.root, indexPath);
  if (existsSync(real)) {
    // By the index's own time git knows which entries are too recent to trust.
    const { atime, mtimeMs } = await stat(real);
    await copyFile(real, index);
    await utimes(index, atime, Math.floor(mtimeMs / 1000));
  }
  // These entries have no size or time, so git reads the files and never looks for the id.
  const input = compared.map((path) => `100644 ${anyId}\t${prefix}${path}\0`).join("");
  if (input) await git(repo, ["update-index", "-z", "--index-info"], { index, config, input });
  return [...data].map((file) => ({
    change: { file, status: "added", added: 0, removed: 0, isData: true },
    unstaged: true,
  }));
}

/**
 * Git gives up at the first content that it cannot read, such as a blob that a partial clone lacks. Comparing ids needs
 * none, so that still lists the files, and finds the ones to leave out of the full comparison.
 */
async function diffAroundGaps(repo: Repo, base: string, options: GitOptions, failure: unknown): Promise<WorkTreeDiff> {
  await git(repo, ["update-index", "-q", "--unmerged", "--ignore-submodules", "--refresh"], options);
  const all = parseDiff(await gitFields(repo, ["diff-index", ...RAW, base, "--"], options));
  const present = await blobSizes(repo, all.flatMap(({ baseBlob }) => baseBlob ?? []));
  const gaps = all.filter(({ baseBlob }) => baseBlob && !present.has(baseBlob));
  const others = [".", ...gaps.map(({ change }) => `:(exclude,literal)${change.file}`)];
  // This fails too where the gaps overflow a command line, or lie outside a sparse checkout.
  const rest = await gitFields(repo, ["diff", ...FULL, base, "--", ...others], options).then(
    parseDiff,
    () => undefined,
  );
  const reason = gaps.length > 0
    ? `This clone lacks the old content of ${count(gaps.length, "file")}.`
    : messageOf(failure).split("\n")[0];
  return { differences: rest ? [...rest, ...gaps] : all, caveats: [`Some lines are not counted. ${reason}`] };
}

/**
 * How the work tree, untracked files included, differs from a commit, or from nothing. Git does the comparing, on a
 * scratch index and with every filter emptied, so it writes nothing in the repo and runs none of its programs.
 */
export async function diffWorkTree(repo: Repo, commit: string | undefined): Promise<WorkTreeDiff> {
  const [config, base] = await Promise.all([
    withoutFilters(repo),
    commit ?? git(repo, ["hash-object", "-t", "tree", "--stdin"], { input: "" }).then((emptyTree) => emptyTree.trim()),
  ]);
  using scratch = scratchFolder();
  const index = join(scratch.path, "index");
  const data = await prepareIndex(repo, index, config, base);
  const limits = { "diff.autoRefreshIndex": "true", "core.bigFileThreshold": String(MAX_FILE_BYTES) };
  const options = { index, config: { ...config, ...limits } };
  const found = await gitFields(repo, ["diff", ...FULL, base, "--"], options).then(
    (fields) => ({ differences: parseDiff(fields), caveats: [] }),
    (error) => diffAroundGaps(repo, base, options, error),
  );
  const settled = await settleFiltered(
    repo,
    [...found.differences, ...data].filter(({ change }) => !NOTES.test(change.file)),
    config,
  );
  return { differences: settled.differences, caveats: [...found.caveats, ...settled.caveats] };
}
