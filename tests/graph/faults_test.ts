import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { generateFiles, SHAPES } from "../../bench/support/generated.ts";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { eventually } from "../support/wait.ts";
import { arrows, blank, complaints, follow, freshScan, graphOf, ids, importing, repoOf, scan } from "./support.ts";

/** Replaces a global for the length of a test, to cause a fault that cannot be had on demand. */
function replacing(owner, key, value) {
  const original = owner[key];
  owner[key] = value;
  return { [Symbol.dispose]: () => owner[key] = original };
}

/** Workers that really die, of an uncaught error, at their first job; `deaths` of them, and then sound ones. */
function dyingWorkers(deaths) {
  const fatal = "data:text/javascript,self.onmessage = () => { throw new Error('out of luck'); }";
  return replacing(
    globalThis,
    "Worker",
    class extends Worker {
      constructor(url, options) {
        super(deaths-- > 0 ? fatal : url, options);
      }
    },
  );
}

Deno.test("files that cannot be read are problems or passed over, and the rest is scanned", async () => {
  for (const git of [true, false]) {
    using repo = repoOf({
      "main.ts": importing("./ok", "./huge", "./video"),
      "ok.ts": "",
      "pipe.ts": "",
      "video.ts": new Uint8Array(4000).map((_, at) => at % 188 === 0 ? 0x47 : at % 3 * 100),
      "nested.ts": `${"[".repeat(100_000)}require("./ok")`,
    }, { git });
    if (git) repo.commit();
    repo.write({ "huge.js": 'require("./ok");'.repeat(3_200_000) });
    repo.remove("pipe.ts");
    execFileSync("mkfifo", [repo.path("pipe.ts"), repo.path("tsconfig.json")]);
    symlinkSync("loop.ts", repo.path("loop.ts"));
    symlinkSync(".", repo.path("again"));
    const graph = await scan(repo);
    deepEqual(ids(graph), ["huge.js", "main.ts", "nested.ts", "ok.ts", "video.ts"]);
    deepEqual(arrows(graph.edges), ["main.ts -> huge.js", "main.ts -> ok.ts", "main.ts -> video.ts"]);
    deepEqual(complaints(graph), [
      "huge.js Cannot read the file: it is larger than 5 MB",
      "nested.ts Cannot parse the file: Maximum call stack size exceeded",
      "video.ts Cannot read the file: it is binary, or text that is not UTF-8",
    ]);
  }
});

Deno.test("odd file names are ids like any other", async () => {
  const names = ["new\nline.ts", 'quo"te.ts', "-dash.ts", "__proto__", "a#b.ts", "*.ts", " space .ts"];
  const graph = await graphOf({ "t.ts": "", ...Object.fromEntries(names.map((name) => [name, importing("./t")])) });
  deepEqual(ids(graph), [...names, "t.ts"].sort());
  equal(graph.edges.length, names.length - 1);
});

Deno.test("a scan outlives a worker that dies", async () => {
  using repo = repoOf({ "a.ts": importing("./b"), "b.ts": "" });
  using _ = dyingWorkers(1);
  using graph = new LiveGraph(repo);
  deepEqual(arrows((await graph.current()).graph.edges), ["a.ts -> b.ts"]);
});

Deno.test("workers that keep dying fail the scan with the reason, and the next call tries again", async () => {
  using repo = repoOf({ "a.ts": importing("./b"), "b.ts": "" });
  // The warm-up takes one, and each of two tries another.
  using _ = dyingWorkers(3);
  using graph = new LiveGraph(repo);
  await rejects(graph.current(), /Cannot read the repo's imports: the parser stopped .*out of luck/);
  deepEqual(arrows((await graph.current()).graph.edges), ["a.ts -> b.ts"]);
});

Deno.test("a deleted repo is told once as a failure, and the graph comes back with it", async () => {
  using repo = repoOf(blank("src/a.ts"));
  using graph = new LiveGraph(repo);
  const page = follow(graph);
  await page.quiet();
  rmSync(repo.root, { recursive: true });
  await eventually(() => match(page.pushes.at(-1).message, /the folder is gone/));
  await rejects(graph.current(), /the folder is gone/);
  equal(page.pushes.filter(({ type }) => type === "graphFailure").length, 1);
  using other = repoOf(blank("b.ts"));
  renameSync(other.root, repo.root);
  await eventually(() => deepEqual(ids(page.graph), ["b.ts"]));
});

Deno.test("a scan writes nothing in the repo, and needs no cache that it can write", async () => {
  using repo = repoOf({ "a.ts": importing("./b"), "b.ts": "" });
  repo.commit();
  const state = () => execFileSync("find", [repo.root, "-printf", "%p %T@ %s\n"], { encoding: "utf8" });
  const before = state();
  // No user, root included, can make a folder inside a file.
  writeFileSync(join(repo.scratch, "file"), "");
  deepEqual(arrows((await scan({ ...repo, cacheDir: join(repo.scratch, "file", "cache") })).edges), ["a.ts -> b.ts"]);
  equal(state(), before);
});

Deno.test("a branch switch that touches 5,000 files ends in a fresh scan's graph", async () => {
  using repo = repoOf(generateFiles("chain", 5000));
  repo.commit();
  repo.git("switch", "-qc", "other");
  repo.write(generateFiles("cycle", 5000));
  repo.remove("src/area0");
  repo.commit();
  using graph = new LiveGraph(repo);
  const page = follow(graph);
  await page.quiet();
  await new Deno.Command("git", { args: ["switch", "-q", "main"], cwd: repo.root }).output();
  const expected = JSON.stringify(await freshScan(repo));
  await eventually(() => ok(JSON.stringify(page.graph) === expected), 60_000);
  deepEqual([page.graph.edges.length, page.graph.problems], [4999, []]);
});

Deno.test("each shape of generated repo resolves in full", async () => {
  for (const shape of SHAPES) {
    const files = generateFiles(shape, 600);
    const { edges, problems, cycles } = await graphOf(files);
    equal(edges.length, Object.values(files).join("\n").match(/^import /gm).length);
    deepEqual([problems, cycles.runtime.map(({ length }) => length)], [[], shape === "cycle" ? [600] : []]);
  }
});

Deno.test("an idle graph does not scan, whatever happens in ignored places", async () => {
  using repo = repoOf({
    ".gitignore": "out/\n*.log\n",
    ...blank("a.ts", "dev.log", "out/a.js", "node_modules/x/a.js", ".explorer/panels/a.json"),
  });
  using graph = new LiveGraph(repo);
  const page = follow(graph);
  await page.quiet();
  const { rescans } = page;
  repo.write(blank("dev.log", "out/b.js", "node_modules/x/b.js", ".explorer/panels/b.json"));
  await graph.source("a.ts");
  await setTimeout(300);
  equal(page.rescans, rescans);
});
