import { deepEqual } from "node:assert/strict";
import { LOOSE_RANK, searcher } from "../../static/search/ranking.ts";
import { rankSymbol } from "../../static/search/results.tsx";

Deno.test("a route or test that holds the query comes before any loose match", () => {
  const [route, loose] = ["RPC api.Memos/Create", "memos/recreate.ts"];
  const found = searcher([{ text: loose, minor: false }, { text: route, minor: true }])("memos/create", 5);
  deepEqual(found.map(([{ text }, rank]) => [text, rank < LOOSE_RANK]), [[route, true], [loose, false]]);
});

Deno.test("a class's name finds its members only with a dot", () => {
  const found = (query) =>
    ["Order", "Order.fee", "Cart.order"].filter((name) => rankSymbol({ name }, query)[1] < LOOSE_RANK);
  deepEqual(["order", "order.", "fee"].map(found), [["Order", "Cart.order"], ["Order.fee"], ["Order.fee"]]);
});
