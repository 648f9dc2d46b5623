import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { TextSearch } from "../../lib/search/mod.ts";
import { query, run } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";

const FILES = {
  "a.test.ts": "// basket",
  "README.md": "The Basket.",
  "src/cart.ts": "\uFEFFconst basket = [basket];\r\n\r\nconst Basket = a.b(1);\r\n",
  "src/big.rb": `basket${" ".repeat(5_000_000)}`,
  ".env": "KEY=basket",
  ".gitignore": "ignored.ts",
  "ignored.ts": "basket",
};

const places = ({ files }) => files.flatMap(({ file, matches }) => matches.map(({ line }) => `${file}:${line}`));

Deno.test("text search covers what may be read, and follows edits", async () => {
  using repo = makeRepo(FILES);
  using graph = new LiveGraph(repo, { mayBlock: true, live: true });
  using texts = new TextSearch(repo);
  const search = async (text) => texts.search(await graph.current(), text);

  const found = await search("basket");
  deepEqual(places(found), ["src/cart.ts:1", "src/cart.ts:3", "a.test.ts:1", "README.md:1"]);
  match(found.caveats.join(), /Not searched.*: src\/big\.rb\.$/);
  deepEqual(places(await search("Basket")), ["src/cart.ts:3", "README.md:1"]);
  deepEqual(places(await search("a.b(")), ["src/cart.ts:3"]);
  deepEqual(places(await search("/^const \\w+ = \\[.*;$/")), ["src/cart.ts:1"]);
  await rejects(search("/(/"), /Cannot search for \/\(\/: unterminated group/);

  repo.write({ "README.md": "Nothing." });
  deepEqual(places(await search("Basket")), ["src/cart.ts:3"]);
  deepEqual(places(await query(repo, "search", "Basket")), ["src/cart.ts:3"]);
  equal((await run(repo, ["search", ""])).code, 2);
});
