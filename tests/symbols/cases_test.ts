import { deepEqual } from "node:assert/strict";
import { loadCases } from "../support/cases.ts";
import { explore, places } from "./support.ts";

for (
  const { name, callers, open } of loadCases().filter(({ callers }) => callers)
) {
  Deno.test(`case ${name}`, async () => {
    using explorer = explore(open());
    for (const { symbol, sites } of callers) {
      const found = await explorer.symbols.callers(symbol);
      deepEqual(places(found.sites.filter(({ kind }) => kind !== "reference")).sort(), sites.toSorted(), symbol);
      deepEqual(found.unresolved, [], symbol);
    }
  });
}
