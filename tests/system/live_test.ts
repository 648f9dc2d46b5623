import { deepEqual, equal, match, ok } from "node:assert/strict";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { LiveSystem } from "../../lib/system/mod.ts";
import { query } from "../support/cli.ts";
import { withSocket } from "../support/explorer.ts";
import { makeRepo } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";
import { linesOf } from "./support.ts";

const FILES = {
  "prefix.ts": `export const PREFIX = "/api";`,
  "app.ts": `import express from "express";\nimport { PREFIX } from "./prefix";\nimport { Items } from "./items";
    express().get(\`\${PREFIX}/items\`, guard, wrap(new Items().list));`,
  "items.ts": `export class Items {\n  list() {\n  }\n}`,
  "web.ts": `fetch("/api/items");`,
};

Deno.test("the command, the tool and the page get the routes, and follow a save", async () => {
  await using explorer = await withSocket({ files: FILES });
  const { repo, claude, page } = explorer;
  const { routes, unmatched, caveats } = await query(repo, "routes");
  deepEqual({ routes, unmatched, caveats }, {
    routes: [{
      method: "GET",
      path: "/api/items",
      file: "app.ts",
      line: 4,
      framework: "Express",
      handler: { file: "items.ts", line: 2, endLine: 3, name: "Items.list" },
      clients: [{ file: "web.ts", line: 1 }],
    }],
    unmatched: [],
    caveats: [],
  });
  match(
    await claude.call("routes", { filter: "web.ts" }),
    /GET \/api\/items {2}app\.ts:4 {2}→ Items\.list in items\.ts:2\n +← web\.ts:1/,
  );
  ok(!(await claude.call("routes", { filter: "users" })).includes("/api/items"));

  repo.write({ "prefix.ts": `export const PREFIX = "/v2";` });
  await eventually(async () =>
    deepEqual(linesOf((await page.latest("system")).system), ["GET /v2/items", "unmatched GET /api/items web.ts:1"])
  );
  equal((await query(repo, "routes")).routes[0].path, "/v2/items", "the saved answer is not used for other files");
});

Deno.test("another revision has its own routes, and a broken file keeps those above its error", async () => {
  using repo = makeRepo({ ...FILES, "web.ts": `\uFEFF\r\nfetch("/api/items");\r\nconst broken = (;\r\n` });
  using graph = new LiveGraph(repo, { mayBlock: true });
  using system = new LiveSystem(repo, graph);
  await graph.current();
  const old = `export const PREFIX = "/old";`;
  const overlay = new Map([["prefix.ts", { bytes: old.length, stamp: "old", read: () => old }], ["web.ts", undefined]]);
  deepEqual(linesOf(await system.of((await graph.vary(overlay)).variant, overlay)), ["GET /old/items"]);
  const now = await system.current();
  deepEqual(linesOf(now), ["GET /api/items ← web.ts:2"]);
  equal(now.caveats.join(), "Something may be missing from web.ts, which could not be parsed in full.");
});
