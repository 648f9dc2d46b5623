import { deepEqual, equal, match, ok } from "node:assert/strict";
import { generateFiles } from "../../bench/support/generated.ts";
import { GraphIndex } from "../../lib/model/graph_index.ts";
import { graphText } from "../../lib/reports/graph.ts";
import { query, run } from "../support/cli.ts";
import { arrows, blank, graphOf, importing, repoOf } from "./support.ts";

const FILES = {
  "src/main.ts": importing("./ui/page", "./db/client", "./gone"),
  "src/ui/page.ts": importing("../db/client", "react"),
  "src/db/client.ts": 'import type { P } from "../ui/page";\n',
  ...blank("src/main.test.ts", "tool.py"),
};

Deno.test("graph prints JSON or text, and refuses a path that is not there", async () => {
  using repo = repoOf(FILES);
  const { edges, problems } = await query(repo, "graph");
  deepEqual([arrows(edges).length, problems.length], [4, 1]);
  const { stdout } = await run(repo, ["graph"]);
  match(stdout, /^The repo has 5 files \(4 source, 1 test\) with 4 imports.* no import data for 1 file /);
  match(stdout, /src\/ui\/ {2}1 module, 2 lines; imports src\/db\n/);
  match(stdout, /Problems:\n {2}src\/main.ts:3 {2}Cannot resolve ".\/gone"/);
  const { code, stderr } = await run(repo, ["graph", "--path", "nowhere"]);
  deepEqual([code, stderr.trim()], [1, 'Cannot describe "nowhere": the repo has no such file or folder']);
});

Deno.test("a file's report has both directions", async () => {
  equal(
    graphText(new GraphIndex(await graphOf(FILES)), "./src/ui/page.ts"),
    "src/ui/page.ts: source, 2 lines\n\nImports:\n  src/db/client.ts\n\nImported by:\n  src/db/client.ts (type)\n  src/main.ts\n\n" +
      "Outside packages:\n  react",
  );
});

Deno.test("a long report is cut, and says so", async () => {
  const index = new GraphIndex(await graphOf(generateFiles("flat", 400)));
  match(graphText(index), /\d+ more parts left out/);
  ok(graphText(index).length < 7000);
  ok(!graphText(index, ".", 100_000).includes("left out"));
});
