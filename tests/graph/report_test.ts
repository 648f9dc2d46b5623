import { deepEqual, equal, match, ok } from "node:assert/strict";
import { generateFiles } from "../../bench/support/generated.ts";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { graphText } from "../../lib/reports/graph.ts";
import { query, run } from "../support/cli.ts";
import { arrows, blank, graphOf, importing, repoOf } from "./support.ts";

const FILES = {
  "src/main.ts": importing("./ui/page", "./db/client", "./gone"),
  "src/ui/page.ts": importing("../db/client", "react"),
  "src/db/client.ts": 'import type { P } from "../ui/page";\n',
  ...blank("src/main.test.ts", "tool.rb"),
};

Deno.test("graph prints JSON or text, and refuses a path that is not there", async () => {
  using repo = repoOf(FILES);
  const { edges, problems } = await query(repo, "graph");
  deepEqual([arrows(edges).length, problems.length], [4, 1]);
  const { stdout } = await run(repo, ["graph"]);
  match(
    stdout,
    /^Modules:\n {2}src\/db\/client.ts\n {4}-> src\/ui\/page.ts \(type\)\n {2}src\/main.test.ts \(test\)\n/,
  );
  match(stdout, /tool.rb \(no import data\)\n\nProblems:\n {2}src\/main.ts:3 {2}Cannot resolve ".\/gone"/);
  const { code, stderr } = await run(repo, ["graph", "--path", "nowhere"]);
  deepEqual([code, stderr.includes("nowhere")], [1, true]);
});

Deno.test("a folder's listing has only its modules", async () => {
  equal(
    graphText(new GraphIndex(await graphOf(FILES)), "./src/ui/"),
    "Modules:\n  src/ui/page.ts\n    -> src/db/client.ts\n    packages: react\n\n1 module, 0 other files, 1 import, 0 problems",
  );
});

Deno.test("a listing is cut to a limit, and says so", async () => {
  const index = new GraphIndex(await graphOf(generateFiles("flat", 400)));
  match(graphText(index, ".", 500), /\d+ more modules left out/);
  ok(!graphText(index).includes("left out"));
});
