import { deepEqual, equal, match } from "node:assert/strict";
import { changesText } from "../../lib/reports/changes.ts";
import { arrows, blank, complaints, importing } from "../graph/support.ts";
import { query, run } from "../support/cli.ts";
import { committed, compare, explorerOf, findingsOf, reviewing } from "./support.ts";

const LONG = Array.from({ length: 30 }, (_, at) => `// line ${at + 1}\n`).join("");

Deno.test("edges, cycles, packages and violations that the change brings", async () => {
  using repo = committed({
    ".dependency-cruiser.json": {
      forbidden: [{ name: "no-db", severity: "error", from: { path: "^ui" }, to: { path: "^db" } }],
    },
    "ui/old.ts": importing("../db/a", "react"),
    "ui/page.ts": importing("./old"),
    "db/a.ts": importing("./b"),
    "db/b.ts": importing("./c"),
    "db/c.ts": 'import type { A } from "./a";',
    "loop/x.ts": importing("./y"),
    "loop/y.ts": importing("./z"),
    "loop/z.ts": importing("./x"),
  });
  repo.write({
    "ui/page.ts": importing("../db/b", "react", "zod/mini"),
    "db/c.ts": importing("./a"),
    "loop/x.ts": importing("./y", "./z"),
  });
  const changes = await compare(repo);
  deepEqual(arrows(changes.addedEdges), ["loop/x.ts -> loop/z.ts", "ui/page.ts -> db/b.ts"]);
  deepEqual(arrows(changes.removedEdges), ["ui/page.ts -> ui/old.ts"]);
  deepEqual(arrows(changes.newlyRuntimeEdges), ["db/c.ts -> db/a.ts"]);
  deepEqual(changes.newCycles, [["db/c.ts", "db/a.ts", "db/b.ts"], ["loop/x.ts", "loop/z.ts"]]);
  deepEqual(changes.newPackages, [{ name: "zod", importers: ["ui/page.ts"] }]);
  deepEqual(changes.newViolations, [{ rule: "no-db", severity: "error", from: "ui/page.ts", to: "db/b.ts" }]);
  deepEqual(findingsOf(changes, "cycle", "violation", "package"), [
    "New package `zod` @ ui/page.ts:3",
    "New cycle: `c.ts` → `a.ts` → `b.ts` → `c.ts` @ db/c.ts:1 db/a.ts:1 db/b.ts:1",
    "New cycle: `x.ts` → `z.ts` → `x.ts` @ loop/x.ts:2 loop/z.ts:1",
    "Breaks the rule `no-db` (error) @ ui/page.ts:1",
  ]);
  match(changesText(changes), /What the outside sees:[^]*Structure:\n {2}New cycle[^]*added +ui\/page.ts -> db\/b.ts/);
});

Deno.test("a moved file changes no edge, and a deleted one breaks its untouched importer", async () => {
  using repo = committed({
    "main.ts": importing("./a"),
    "a.ts": importing("./main", "./missing") + LONG,
    "user.ts": importing("./gone"),
    "gone.ts": "export {};",
    "user.test.ts": importing("./user"),
  });
  repo.rename("a.ts", "b.ts");
  repo.write({ "main.ts": importing("./b") });
  repo.remove("gone.ts");
  const { addedEdges, removedEdges, newCycles, newProblems, tests } = await compare(repo);
  deepEqual([addedEdges, arrows(removedEdges), newCycles, tests], [[], ["user.ts -> gone.ts"], [], ["user.test.ts"]]);
  deepEqual(complaints({ problems: newProblems }), [
    'user.ts:1 Cannot resolve "./gone": there is no such file, or git ignores it',
  ]);
});

Deno.test("the base is resolved with its own tsconfig", async () => {
  const config = (folder) => JSON.stringify({ compilerOptions: { paths: { "@/*": [`./${folder}/*`] } } });
  using repo = committed({
    "tsconfig.json": config("old"),
    "main.ts": importing("@/a"),
    ...blank("old/a.ts", "new/a.ts"),
  });
  repo.write({ "tsconfig.json": config("new") });
  const { addedEdges, removedEdges } = await query(repo, "changes", "--no-callers");
  deepEqual([arrows(addedEdges), arrows(removedEdges)], [["main.ts -> new/a.ts"], ["main.ts -> old/a.ts"]]);
});

Deno.test("changed exports come with their untouched callers, and tests are seen through barrels", async () => {
  const lib = (...lines) => lines.map((line) => `export function ${line}\n`).join("");
  using repo = committed({
    "lib/math.ts": lib("add(a: number) { return a; }", "half() { return 1; }", "same() { return 1; }", "old() {}"),
    "lib/text.ts": lib("trim() {}"),
    "lib/index.ts": 'export * from "./math";\nexport * from "./text";\n',
    "untouched.ts": 'import { add, half, old } from "./lib";\nadd(1);\nhalf();\n',
    "touched.ts": 'import { add } from "./lib";\nadd(1);\n',
    "math.test.ts": 'import { half } from "./lib";\nhalf();\n',
    "text.test.ts": 'import { trim } from "./lib";\ntrim();\n',
  });
  repo.write({
    "lib/math.ts": lib(
      "add(a: number, b: number) { return a; }",
      "half() { return 2; }",
      "same() {\n  return 1; // Why.\n}",
      "fresh() {}",
    ),
    "touched.ts": 'import { add } from "./lib";\nadd(1, 2);\n',
  });
  const { exports, tests, caveats } = await compare(repo, "HEAD", "callers");
  deepEqual(
    exports.map(({ name, change, untouchedCallers }) => [
      name,
      change,
      untouchedCallers.map(({ file, line }) => `${file}:${line}`).sort(),
    ]),
    [
      ["old", "removed", ["untouched.ts:1"]],
      ["add", "signature", ["untouched.ts:2"]],
      ["half", "body", ["math.test.ts:2", "untouched.ts:3"]],
      ["fresh", "added", []],
    ],
  );
  deepEqual([tests, caveats], [["math.test.ts"], []]);
  deepEqual((await compare(repo)).tests, ["math.test.ts", "text.test.ts"]);
});

Deno.test("a changed file opens as a diff, unless it may not be shown", async () => {
  using repo = committed({
    "a.ts": LONG,
    "gone.ts": "x\n",
    ".env": "KEY=1\n",
    "old.pem": "KEY\n",
    "logo.png": new Uint8Array([0, 1]),
    ".gitignore": "own.ts",
  });
  repo.remove("a.ts");
  repo.remove("gone.ts");
  repo.rename("old.pem", "key.txt");
  repo.write({
    "b.ts": LONG.replace("line 2\n", "two\n").replace("line 29\n", "last\n"),
    "new.ts": "n",
    ".env": "KEY=2\n",
    "logo.png": new Uint8Array([0, 2]),
    "own.ts": "x",
  });
  await reviewing(repo, async (review) => {
    const { hunks } = await review.diff("b.ts");
    deepEqual(
      hunks.map((lines) => lines.map(({ oldLine, newLine }) => `${oldLine ?? ""}/${newLine ?? ""}`).join(" ")),
      [
        "1/1 2/ /2 3/3 4/4 5/5",
        "26/26 27/27 28/28 29/ /29 30/30",
      ],
    );
    deepEqual((await review.diff("gone.ts")).hunks, [[{ kind: "removed", text: "x", oldLine: 1 }]]);
    deepEqual((await review.diff("new.ts")).hunks, [[{ kind: "added", text: "n", newLine: 1 }]]);
    for (
      const [file, reason] of [[".env", /secrets/], ["key.txt", /secrets/], ["logo.png", /binary/], [
        "own.ts",
        /does not differ/,
      ], ["../x", /does not differ/]]
    ) {
      const diff = await review.diff(file);
      deepEqual(diff.hunks, []);
      match(diff.notice, reason);
    }
  });
});

Deno.test("changes says when nothing differs, and fails for an unknown base", async () => {
  using repo = committed(blank("a.ts"));
  match((await run(repo, ["changes"])).stdout, /^Nothing differs from HEAD \(\w{7} First\)\.\n$/);
  equal((await run(repo, ["changes", "--base", "nope"])).code, 1);
});

Deno.test("a watched repo's comparison follows each edit and commit", async () => {
  using repo = committed(blank("a.ts", "b.ts", "c.ts"));
  using explorer = explorerOf(repo, { live: true });
  const review = explorer.changes;
  const added = async () => arrows((await review.compare("HEAD", "structure")).addedEdges);
  for (const name of ["b", "c", "c"]) {
    repo.write({ "a.ts": importing(`./${name}`) });
    deepEqual(await added(), [`a.ts -> ${name}.ts`]);
  }
  repo.commit();
  deepEqual(await added(), []);
});

Deno.test("a file that can no longer be read is a new problem, and has lost no import", async () => {
  using repo = committed({ "a.ts": importing("./b"), "b.ts": "" });
  repo.write({ "a.ts": new Uint8Array(100) });
  const { removedEdges, newProblems } = await compare(repo);
  deepEqual([removedEdges, newProblems.map(({ file }) => file)], [[], ["a.ts"]]);
});

Deno.test("the cached callers of a change follow a later edit", async () => {
  using repo = committed({ "a.ts": "export function f() {}", "b.ts": 'import { f } from "./a";\nf();', "c.ts": "" });
  const callers = async () => (await query(repo, "changes")).exports[0].untouchedCallers.map(({ file }) => file);
  repo.write({ "a.ts": "export function f(x) {}" });
  deepEqual([await callers(), await callers()], [["b.ts"], ["b.ts"]]);
  repo.write({ "c.ts": 'import { f } from "./a";\nf();' });
  repo.git("commit", "-qm", "Call it again", "c.ts");
  deepEqual(await callers(), ["b.ts", "c.ts"]);
});
