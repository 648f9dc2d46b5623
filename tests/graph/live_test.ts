import { deepEqual, equal, notDeepEqual, notEqual, ok } from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { scanOnce } from "../../lib/graph/scan_once.ts";
import { eventually } from "../support/wait.ts";
import { arrows, blank, follow, freshScan, ids, importing, repoOf, scan } from "./support.ts";

const PATHS = [
  "a.ts",
  "a.js",
  "b.tsx",
  "a/index.ts",
  "src/a.ts",
  "src/deep/b.ts",
  "lib/a.ts",
  "pkg/src/index.ts",
  "C.vue",
];
const SPECIFIERS = ["./a", "./a.js", "../a", "./b", "./deep/b", "@/a", "pkg", "./C.vue", "#own", "react"];
const CONFIGS = {
  "tsconfig.json": ['{"compilerOptions":{"paths":{"@/*":["src/*"]}}}', '{"extends":"./node_modules/base.json"}', "{"],
  "src/tsconfig.json": ['{"compilerOptions":{"paths":{"@/*":["../lib/*"]}}}'],
  "package.json": ['{"workspaces":["pkg"]}', '{"imports":{"#own":"./lib/a.ts"}}'],
  "pkg/package.json": ['{"name":"pkg","main":"dist/index.js"}'],
  ".gitignore": ["lib/\n", "*.js\n"],
  ".explorer/config.json": ['{"exclude":["src/deep"]}', '{"aliases":{"@":"lib"}}'],
};

const path = fc.constantFrom(...PATHS);
const folder = fc.constantFrom("a", "src", "src/deep", "lib", "pkg");
const config = fc.constantFrom(
  ...Object.entries(CONFIGS).flatMap(([file, all]) => all.map((text) => ["config", file, text])),
);
const edit = fc.oneof(
  { weight: 5, arbitrary: fc.tuple(fc.constant("script"), path, fc.subarray(SPECIFIERS)) },
  { weight: 3, arbitrary: config },
  {
    weight: 2,
    arbitrary: fc.tuple(fc.constant("remove"), fc.oneof(path, folder, fc.constantFrom(...Object.keys(CONFIGS)))),
  },
  { weight: 1, arbitrary: fc.tuple(fc.constant("rename"), path, path) },
  { weight: 1, arbitrary: fc.tuple(fc.constant("rename"), folder, fc.constantFrom("lib", "moved")) },
  { weight: 1, arbitrary: fc.constantFrom(["commit"], ["reset"]) },
);

function apply(repo, [action, target, value]) {
  if (action === "script") {
    repo.write({ [target]: target.endsWith(".vue") ? `<script>${importing(...value)}</script>` : importing(...value) });
  } else if (action === "config") repo.write({ [target]: value });
  else if (action === "commit") repo.commit();
  else if (action === "reset") repo.git("reset", "-q", "--hard");
  else if (!existsSync(repo.path(target))) return;
  else if (action === "remove") repo.remove(target);
  else if (!existsSync(repo.path(value))) repo.rename(target, value);
}

Deno.test("any edits end in a fresh scan's graph, through the watcher and through the cache", async () => {
  const rounds = fc.array(fc.array(edit, { minLength: 1, maxLength: 5 }), { minLength: 3, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(rounds, async (rounds) => {
      using repo = repoOf({ "node_modules/base.json": { compilerOptions: { paths: { "@/*": ["../lib/*"] } } } });
      repo.commit();
      using graph = new LiveGraph({ ...repo, cacheDir: join(repo.scratch, "watched") }, { mayBlock: true });
      const page = follow(graph);
      for (const edits of rounds) {
        for (const step of edits) apply(repo, step);
        const expected = await freshScan(repo);
        await eventually(() => deepEqual(page.graph, expected));
        deepEqual(await scan(repo), expected);
      }
    }),
    { seed: 20_260_102, numRuns: 30, endOnFailure: true },
  );
});

Deno.test("a listener gets the files, then the graph, then patches", async () => {
  using repo = repoOf({ "a.ts": importing("./b"), ...blank("b.ts", "c.ts") });
  using graph = new LiveGraph(repo);
  const page = follow(graph);
  await eventually(() => ok(page.graph));
  const { preview } = page.pushes[0].progress;
  deepEqual([ids(preview), preview.edges], [["a.ts", "b.ts", "c.ts"], []]);
  repo.write({ "a.ts": importing("./c") });
  await eventually(() => deepEqual(arrows(page.graph.edges), ["a.ts -> c.ts"]));
  equal(page.pushes.filter(({ type }) => type === "graph").length, 1);
  deepEqual(follow(graph).pushes, [{ type: "graph", graph: page.graph }]);
});

Deno.test("current has every edit made before the call, even one that keeps size and time", async () => {
  using repo = repoOf(blank("main.ts", "a.ts", "b.ts"));
  using graph = new LiveGraph(repo);
  graph.watch();
  for (const name of [..."abababab"]) {
    repo.write({ "main.ts": importing(`./${name}`) });
    utimesSync(repo.path("main.ts"), 1000, 1000);
    deepEqual(arrows((await graph.current()).graph.edges), [`main.ts -> ${name}.ts`]);
  }
});

Deno.test("an edit that leaves the graph equal is told as a changed file only", async () => {
  using repo = repoOf({ "a.ts": "const a = 1;", "notes.md": "one", "b.ts": "" });
  using graph = new LiveGraph(repo);
  const changed = new Set();
  graph.onFiles((paths) => paths.forEach((path) => changed.add(path)));
  graph.watch();
  const [index, stamp] = [await graph.current(), graph.stamp("a.ts")];
  repo.write({ "a.ts": "const a = 2;", "notes.md": "two", "b.ts": "" });
  await eventually(() => deepEqual([...changed].sort(), ["a.ts", "notes.md"]));
  notEqual(graph.stamp("a.ts"), stamp);
  deepEqual((await graph.current()).graph, index.graph);
  equal(await graph.current(), await graph.current());
});

Deno.test("the watcher follows folders that were empty, or deleted and made again, and sees a commit", async () => {
  using repo = repoOf(blank("src/a.ts", "empty/inner/only.log"));
  repo.write({ ".git/info/exclude": "*.log\n" });
  mkdirSync(repo.path("void/inner"), { recursive: true });
  using graph = new LiveGraph(repo);
  const page = follow(graph);
  const steps = [
    [() => repo.write(blank("empty/inner/b.ts")), ["empty/inner/b.ts", "src/a.ts"]],
    [() => (repo.remove("src"), repo.write(blank("src/c.ts"))), ["empty/inner/b.ts", "src/c.ts"]],
    [() => repo.write(blank("src/d.ts")), ["empty/inner/b.ts", "src/c.ts", "src/d.ts"]],
    [() => repo.rename("empty", "full"), ["full/inner/b.ts", "src/c.ts", "src/d.ts"]],
    [() => repo.remove("full/inner/b.ts"), ["src/c.ts", "src/d.ts"]],
    [() => repo.write(blank("void/inner/e.ts")), ["src/c.ts", "src/d.ts", "void/inner/e.ts"]],
  ];
  for (const [change, expected] of steps) {
    await page.quiet();
    change();
    await eventually(() => deepEqual(ids(page.graph), expected));
  }
  await page.quiet();
  const { rescans } = page;
  repo.commit();
  await eventually(() => ok(page.rescans > rescans));
});

Deno.test({
  name: "neither node_modules nor an ignored folder is watched",
  ignore: Deno.build.os !== "linux",
  async fn() {
    using repo = repoOf({
      ".gitignore": "out/\n",
      ...blank("src/a.ts", "node_modules/x/a.js", "out/deep/a.js", "own/a.js"),
    });
    repo.write({ ".git/info/exclude": "own/\n" });
    using graph = new LiveGraph(repo);
    graph.watch();
    const watches = await eventually(() => {
      const infos = readdirSync("/proc/self/fdinfo").map((fd) => `/proc/self/fdinfo/${fd}`).filter(existsSync);
      const text = infos.map((info) => readFileSync(info, "utf8")).join("");
      const folders = ["src", "node_modules", "node_modules/x", "out", "out/deep", "own"];
      const watched = folders.filter((folder) =>
        text.includes(` ino:${statSync(repo.path(folder)).ino.toString(16)} `)
      );
      ok(watched.length > 0);
      return watched;
    });
    deepEqual(watches, ["src"]);
  },
});

Deno.test("a damaged or outdated cache is rebuilt", async () => {
  using repo = repoOf({ "a.ts": importing("./b"), ...blank("b.ts", "c.ts") });
  const expected = await scan(repo);
  const file = join(repo.cacheDir, "scan");
  const good = Deno.readTextFileSync(file);
  ok(good.includes("./b"));
  for (const bad of ["", good.slice(0, -20), good.replace("./b", "./c"), `0.0.0${good}`, "\0\nnull"]) {
    Deno.writeTextFileSync(file, bad);
    deepEqual(await scan(repo), expected);
    ok(Deno.readTextFileSync(file).includes("./b"));
  }
});

Deno.test("a graph saved whole is dropped when any file, or an installed config, has changed", async () => {
  const base = (folder) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`../${folder}/*`] } } });
  const edits = [
    (repo) => repo.write({ "node_modules/base.json": base("two") }),
    (repo) => (repo.write({ "main.ts": importing("@/b") }), utimesSync(repo.path("main.ts"), 1000, 1000)),
    (repo) => repo.write({ ".explorer/config.json": '{"exclude":["one"]}' }),
    (repo) => repo.write({ ".git/info/exclude": "one" }),
    (repo) => repo.remove("one/a.ts"),
  ];
  await Promise.all(edits.map(async (edit) => {
    using repo = repoOf({
      "tsconfig.json": { extends: "./node_modules/base.json" },
      "node_modules/base.json": base("one"),
      "main.ts": importing("@/a"),
      ...blank("one/a.ts", "one/b.ts", "two/a.ts"),
    });
    utimesSync(repo.path("main.ts"), 1000, 1000);
    // Only files that have been still for two seconds are trusted by their stamps.
    await setTimeout(2100);
    const before = JSON.parse(await scanOnce(repo));
    ok(existsSync(join(repo.cacheDir, "graph")));
    deepEqual(JSON.parse(await scanOnce(repo)), before);
    edit(repo);
    await setTimeout(2100);
    const after = JSON.parse(await scanOnce(repo));
    notDeepEqual(after, before);
    deepEqual(after, await freshScan(repo));
  }));
});

Deno.test("a folder that the repo above it ignores is scanned and followed", async () => {
  using repo = repoOf({ ".gitignore": "vendor\n", ...blank("vendor/lib/a.ts") });
  using graph = new LiveGraph({ ...repo, root: repo.path("vendor/lib") });
  const page = follow(graph);
  await page.quiet();
  repo.write(blank("vendor/lib/b.ts"));
  await eventually(() => deepEqual(ids(page.graph), ["a.ts", "b.ts"]));
});
