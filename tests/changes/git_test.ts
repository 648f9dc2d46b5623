import { deepEqual, equal, match, ok, rejects, throws } from "node:assert/strict";
import { createHash } from "node:crypto";
import { chmodSync, existsSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recentCommits } from "../../lib/repo/mod.ts";
import { arrows, blank, importing, repoOf } from "../graph/support.ts";
import { cloneOf, committed, compare, compareWithGit, reviewing, statuses } from "./support.ts";

const body = (name) => Array.from({ length: 20 }, (_, at) => `export const ${name}${at} = ${at};\n`).join("");
const touch = (repo, ...files) => files.forEach((file) => utimesSync(repo.path(file), 1000, 1000));

Deno.test("edits, deletions, renames and new files, staged or not, agree with git", async () => {
  using repo = committed({
    ".gitignore": "*.log\n",
    "logo.png": new Uint8Array([0, 1, 2]),
    ...Object.fromEntries(
      ["edit", "gone", "moved", "staged", "same", "undone", "mode", "link", "folder"].map((
        name,
      ) => [`${name}.ts`, body(name)]),
    ),
  });
  repo.write({ "undone.ts": "other" });
  repo.git("add", "undone.ts");
  repo.git("mv", "staged.ts", "staged2.ts");
  repo.rename("moved.ts", "src/é moved.ts");
  ["gone.ts", "link.ts", "folder.ts"].forEach(repo.remove);
  symlinkSync("same.ts", repo.path("link.ts"));
  chmodSync(repo.path("mode.ts"), 0o755);
  repo.write({
    "edit.ts": body("edit").replace("= 3", "= 4") + "x;\n",
    "undone.ts": body("undone"),
    "src/é moved.ts": body("moved") + "y;\n",
  });
  repo.write({ "new.ts": "a\nb\n", "debug.log": "", "folder.ts/inner.ts": "z\n" });
  touch(repo, "same.ts", "logo.png");
  const { files } = await compareWithGit(repo);
  deepEqual(files.filter(({ file }) => /edit|new|moved/.test(file)), [
    { file: "edit.ts", status: "modified", added: 2, removed: 1 },
    { file: "new.ts", status: "added", added: 2, removed: 0 },
    { file: "src/é moved.ts", status: "renamed", was: "moved.ts", added: 1, removed: 0 },
  ]);
});

Deno.test("before the first commit, everything is new", async () => {
  using repo = repoOf({ "a.ts": importing("./b"), ...blank("b.ts", ".explorer/panels/x.json", "node_modules/x/a.js") });
  const changes = await compare(repo);
  deepEqual([changes.base, statuses(changes), arrows(changes.addedEdges)], [{ name: "HEAD" }, ["A a.ts", "A b.ts"], [
    "a.ts -> b.ts",
  ]]);
  ok(!existsSync(repo.path(".git/index")));
  deepEqual((await reviewing(repo, (review) => review.bases())).map(({ base }) => base), ["HEAD", "last-look"]);
});

Deno.test("the merge base leaves out what the default branch did since", async () => {
  using repo = committed(blank("a.ts"));
  repo.git("switch", "-qc", "feature");
  repo.write({ "mine.ts": "1" });
  repo.commit("Mine");
  repo.git("switch", "-q", "main");
  repo.write({ "theirs.ts": "2" });
  repo.commit("Theirs");
  repo.git("switch", "-q", "feature");
  const changes = await compare(repo, "merge-base");
  deepEqual([changes.base.title, statuses(changes)], ["First", ["A mine.ts"]]);
  const bases = await reviewing(repo, (review) => review.bases());
  deepEqual(bases.map(({ label }) => label.replace(/[0-9a-f]{7}/, "ID")), [
    "Uncommitted changes",
    "Since I last looked",
    "This branch, against main",
    "From ID on: Mine",
  ]);
  deepEqual(statuses(await compare(repo, bases[3].base)), ["A mine.ts"]);
  repo.git("tag", "-am", "Tag", "v1", "main");
  deepEqual(statuses(await compare(repo, "v1")), ["A mine.ts", "D theirs.ts"]);
  deepEqual(await recentCommits(repo, 30), [["mine.ts"]]);
});

Deno.test("a base that is no commit is refused by name", async () => {
  using repo = committed({ "a.ts": "1" });
  for (const base of ["nope", "--output=x", "HEAD:a.ts", "HEAD^{tree}", "HEAD..HEAD", "f".repeat(40), ""]) {
    await rejects(compare(repo, base), { message: `Cannot compare with "${base}": this clone has no such commit` });
  }
  using plain = repoOf(blank("a.ts"), { git: false });
  await rejects(compare(plain), /not in a git repo/);
});

Deno.test("a shallow clone compares with what it has", async () => {
  using origin = committed({ "a.ts": "1" });
  origin.commit("Second");
  using repo = cloneOf(origin, "--depth=1");
  repo.write({ "a.ts": "2" });
  deepEqual(statuses(await compareWithGit(repo)), ["M a.ts"]);
  await rejects(compare(repo, "HEAD~1"), /this clone has no such commit/);
});

Deno.test("a partial clone fetches nothing, and says what it lacks", async () => {
  using origin = committed({ "a.ts": importing("./b"), "b.ts": body("b") });
  origin.write({ "a.ts": importing("./b", "./c") });
  origin.commit("Second");
  using repo = cloneOf(origin, "--filter=blob:none");
  const marker = join(repo.scratch, "fetched");
  repo.git("config", "remote.origin.uploadpack", `touch ${marker}; git-upload-pack`);
  repo.write({ "b.ts": body("b") + "x;\n" });
  const changes = await compare(repo, "HEAD~1");
  deepEqual(changes.files.map(({ file, added }) => [file, added]), [["a.ts", 0], ["b.ts", 1]]);
  deepEqual(changes.addedEdges, []);
  match(changes.caveats.join(), /lacks the old content of 1 file/);
  match((await reviewing(repo, (review) => review.diff("a.ts", "HEAD~1"))).notice, /does not have its old content/);
  ok(!existsSync(marker));
});

Deno.test("what a sparse checkout leaves out is not deleted", async () => {
  using repo = committed({
    "in/a.ts": "",
    "in/b.ts": "1",
    "out/c.ts": importing("../in/a"),
    "out/d.ts": importing("./c"),
  });
  repo.write({ "out/c.ts": importing("../in/b") });
  repo.remove("out/d.ts");
  repo.commit("Second");
  repo.git("sparse-checkout", "set", "--sparse-index", "in");
  repo.write({ "in/a.ts": importing("./b"), "in/new.ts": "2" });
  deepEqual(statuses(await compareWithGit(repo)), ["M in/a.ts", "A in/new.ts"]);
  const changes = await compareWithGit(repo, "HEAD~1");
  deepEqual([arrows(changes.addedEdges), changes.removedEdges], [["in/a.ts -> in/b.ts"], []]);
});

Deno.test("line ends that git converts are no change", async () => {
  using origin = committed({
    ".gitattributes": "*.js text eol=crlf\n",
    "a.ts": body("a"),
    "b.ts": body("b"),
    "c.js": body("c"),
  });
  using repo = cloneOf(origin, "-c", "core.autocrlf=true");
  ok(repo.read("a.ts").includes("\r\n"));
  touch(repo, "a.ts", "c.js");
  repo.write({ "b.ts": repo.read("b.ts").replace("= 3", "= 4") });
  const { hunks } = await reviewing(repo, (review) => review.diff("b.ts"));
  deepEqual(hunks.flat().filter(({ kind }) => kind !== "same"), [
    { kind: "removed", text: "export const b3 = 3;", oldLine: 4 },
    { kind: "added", text: "export const b3 = 4;", newLine: 4 },
  ]);
  deepEqual((await compareWithGit(repo)).files, [{ file: "b.ts", status: "modified", added: 1, removed: 1 }]);
});

Deno.test("an LFS file is compared with its pointer, and another filter's is marked as unsure", async () => {
  using repo = repoOf({
    ".gitattributes": "*.bin filter=lfs -text\n*.txt filter=upper\n",
    "same.bin": "one",
    "edit.bin": "two",
    "a.txt": "a",
  });
  // It writes what git-lfs's clean filter does, and passes a pointer through.
  const clean = join(repo.scratch, "clean.sh");
  writeFileSync(
    clean,
    `t=$(cat); case "$t" in version*) echo "$t";; *)
    printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:%s\\nsize %s\\n' $(printf %s "$t" | shasum -a 256 | cut -c1-64) \${#t};; esac`,
  );
  repo.git("config", "filter.lfs.clean", `sh ${clean}`);
  repo.git("config", "filter.upper.clean", "tr a-z A-Z");
  const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${
    createHash("sha256").update("one").digest("hex")
  }\nsize 3\n`;
  repo.write({ "pointer.bin": pointer });
  repo.commit();
  equal(repo.git("show", "HEAD:same.bin"), pointer);
  repo.write({ "edit.bin": "TWO" });
  touch(repo, "same.bin", "pointer.bin", "a.txt");
  deepEqual((await compare(repo)).caveats, ["1 file may differ only by a git filter, which is never run here."]);
  repo.write({ "a.txt": "b" });
  deepEqual(statuses(await compareWithGit(repo)), ["M a.txt", "M edit.bin"]);
});

Deno.test("a submodule is one file, which changes with its commit", async () => {
  using inner = committed({ "x.ts": "1" });
  using repo = committed({ "a.ts": importing("./sub/x") });
  repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", inner.root, "sub");
  repo.commit("Add");
  repo.write({ "sub/x.ts": "2" });
  deepEqual(statuses(await compareWithGit(repo)), []);
  repo.git("-C", "sub", "commit", "-qam", "Move");
  deepEqual(statuses(await compareWithGit(repo)), ["M sub"]);
  match((await reviewing(repo, (review) => review.diff("sub"))).notice, /not shown/);
  repo.write({ "b.ts": importing("./sub/x"), "c.ts": importing("./subway/x") });
  deepEqual((await compare(repo)).breaks.map(({ file }) => file), ["c.ts"]);
});

Deno.test("a merge conflict, a linked work tree and a folder of a repo", async () => {
  using repo = committed({ "app/a.ts": "1\n", "app/b.ts": "", "top.ts": "1\n" });
  repo.git("worktree", "add", "-q", "-b", "other", join(repo.scratch, "linked"));
  repo.write({ "../linked/app/a.ts": importing("./b"), "../linked/app/c.ts": "3", "../linked/top.ts": "2\n" });
  const part = await compare({ ...repo, root: join(repo.scratch, "linked", "app") });
  deepEqual([statuses(part), arrows(part.addedEdges)], [["M a.ts", "A c.ts"], ["a.ts -> b.ts"]]);
  repo.git("-C", "../linked", "commit", "-qam", "Theirs");
  repo.write({ "app/a.ts": "2\n" });
  repo.commit("Ours");
  throws(() => repo.git("merge", "other"));
  deepEqual(statuses(await compareWithGit(repo)), ["M app/a.ts", "M top.ts"]);
});
