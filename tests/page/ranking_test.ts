import { deepEqual } from "node:assert/strict";
import { LOOSE_RANK, searcher } from "../../static/search/ranking.ts";

Deno.test("a route or test that holds the query comes before any loose match", () => {
  const [route, loose] = ["RPC api.Memos/Create", "memos/recreate.ts"];
  const found = searcher([{ text: loose, minor: false }, { text: route, minor: true }])("memos/create", 5);
  deepEqual(found.map(([{ text }, rank]) => [text, rank < LOOSE_RANK]), [[route, true], [loose, false]]);
});
