import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Explorer } from "../../lib/explorer.ts";
import { claimStateDir, mayHoldSecrets, recentCommits } from "../../lib/repo/mod.ts";
import { findStateDir } from "../../lib/repo/state.ts";
import { playClaude } from "../support/claude.ts";
import { query, run } from "../support/cli.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";

function committed(files) {
  const repo = makeRepo(files);
  repo.commit(`Start with ${Object.keys(files)}`);
  return repo;
}

/** Waits until the watcher alone has brought the graph to these files. */
function shows(explorer, files) {
  return eventually(async () => deepEqual([...(await explorer.graph.lastScan()).files.keys()], files));
}

Deno.test("a nested repo is named as a problem for as long as it is there, and is no new problem in changes", async () => {
  using repo = committed({ "a.ts": "" });
  using explorer = new Explorer(repo, { live: true });
  const problems = async () => (await explorer.graph.current()).graph.problems.map(({ file }) => file);
  deepEqual(await problems(), []);
  repo.write({ "inner-repo/b.ts": "", "new.ts": "" });
  repo.git("init", "-q", "inner-repo");
  deepEqual(await problems(), ["inner-repo"]);
  deepEqual((await explorer.changes.compare("HEAD")).newProblems, []);
  repo.remove("inner-repo");
  deepEqual(await problems(), []);
});

Deno.test("a broken .git, a damaged index and a treeless clone each say what to do", async () => {
  using repo = committed({ "src/a.ts": "1" });
  for (const text of ["2", "3"]) {
    repo.write({ "src/a.ts": text });
    repo.commit();
  }
  repo.git("config", "uploadpack.allowFilter", "true");
  const clone = { ...repo, root: join(repo.scratch, "clone") };
  repo.git("clone", "-q", "--filter=tree:0", `file://${repo.root}`, clone.root);
  const { stderr } = await run(clone, ["changes", "--base", "HEAD~1"]);
  match(stderr, /partial clone lacks[^]*git diff --stat/);
  doesNotMatch(stderr, /fatal/);
  await rejects(recentCommits(clone, 90), /partial clone lacks/);
  execFileSync("git", ["diff", "--stat", "HEAD~1"], { cwd: clone.root });
  deepEqual((await query(clone, "changes", "--base", "HEAD~1")).files.map(({ file }) => file), ["src/a.ts"]);

  using explorer = new Explorer(repo);
  repo.write({ ".git/index": "junk" });
  await rejects(explorer.graph.current(), /".git\/index" is damaged\. Remove it/);
  repo.remove(".git");
  repo.write({ ".git": "gitdir: gone\n" });
  await rejects(explorer.graph.current(), /its "\.git" is damaged[^]*git worktree repair/);
});

Deno.test("git's variables from the environment select no other repo or index", async () => {
  using one = committed({ "a.ts": "", "b.ts": "" });
  using two = committed({ "other.ts": "" });
  one.write({ "b.ts": "edited();\n" });
  const env = { GIT_DIR: two.path(".git"), GIT_WORK_TREE: two.root, GIT_INDEX_FILE: two.path(".git/index") };
  const { stdout } = await run(one, ["changes", "--json"], { env });
  deepEqual(JSON.parse(stdout).files.map(({ file }) => file), ["b.ts"]);
});

for (const platform of ["linux", "darwin"]) {
  Deno.test(`as on ${platform}, the map follows edits after a panel is written, and what git is told to ignore`, async () => {
    using repo = committed({ "src/a.ts": "" });
    using explorer = new Explorer({ ...repo, platform }, { live: true });
    const titles = [];
    await explorer.graph.current();
    using _ = explorer.panels.subscribe(({ changed }) => titles.push(...changed.map(({ title }) => title)));
    await explorer.panelWriter.write(".", { title: "Written", markdown: "Text." });
    repo.write({ ".explorer/panels/hand.json": '{"subject": "src", "title": "By hand", "markdown": ""}' });
    await eventually(() => ok(titles.includes("By hand")));
    repo.write({ "src/new/b.ts": "" });
    await shows(explorer, ["src/a.ts", "src/new/b.ts"]);
    repo.write({ "src/new/c.ts": "" });
    await shows(explorer, ["src/a.ts", "src/new/b.ts", "src/new/c.ts"]);
    appendFileSync(repo.path(".git/info/exclude"), "new/\n");
    await shows(explorer, ["src/a.ts"]);
  });
}

Deno.test("files that usually hold credentials are told from their look-alikes", () => {
  const secret = `.env .env_prod .env-local app/.env.production .env2 .envrc prod.env .yarnrc.yml .yarnrc .npmrc _netrc
    .aws/credentials config/secrets.yml gcp/service-account.json id_ed25519_work tls.key prod.tfvars .dev.vars`;
  const plain = `.env.example .env_sample .env.ts env.d.ts .environment .env/lib/readme.md secrets.py id_rsa.pub
    secrets.example.yml docs/secrets.md src/credentials.ts`;
  deepEqual(secret.split(/\s+/).filter((path) => !mayHoldSecrets(path)), []);
  deepEqual(plain.split(/\s+/).filter(mayHoldSecrets), []);
});

Deno.test("threads go with a renamed repo, and a new repo at its path gets none of them", async () => {
  using repo = committed({ "a.ts": "" });
  const env = { CODEBASE_EXPLORER_SECRET: "a secret for this test" };
  const pending = async (where) => {
    await using claude = await playClaude(where);
    return await claude.call("pending_questions");
  };
  {
    await using _ = await playClaude(repo, { env });
    equal((await run(repo, ["send"], { env, input: "The build broke" })).code, 0);
  }
  const moved = { ...repo, root: join(repo.scratch, "renamed") };
  renameSync(repo.root, moved.root);
  repo.write({ "other.ts": "" });
  repo.git("init", "-q");
  repo.commit("Unrelated");
  match(await pending(repo), /^0 unanswered/);
  match(await pending(moved), /The build broke/);
});

Deno.test("a state folder is kept by a new clone in its repo's place, and by no second clone", async () => {
  using repo = committed({ "a.ts": "" });
  const home = join(repo.scratch, "home");
  const stateDir = join(home, "usual");
  cpSync(join(PROJECT, "tests/fixtures/release_0_1_0/threads"), join(stateDir, "threads"), { recursive: true });
  equal(findStateDir(home, "usual", repo.root), stateDir, "a folder of release 0.1.0 has no owner");
  await claimStateDir({ ...repo, stateDir });

  const second = join(repo.scratch, "elsewhere", "repo");
  repo.git("clone", "-q", ".", second);
  equal(findStateDir(home, "second", second), join(home, "second"));
  rmSync(repo.root, { recursive: true });
  equal(findStateDir(home, "second", second), stateDir, "as after a move to another disk");
  execFileSync("git", ["clone", "-q", second, repo.root]);
  equal(findStateDir(home, "usual", repo.root), stateDir);
  deepEqual(readdirSync(home), ["usual"]);
});
