import { deepEqual } from "node:assert/strict";
import { loadCases } from "../support/cases.ts";
import { arrows, ids, scan } from "./support.ts";

const CODE = /\.([mc]?[jt]sx?|vue|svelte|astro)$/;

for (const { name, about, edges, absent = [], open } of loadCases()) {
  Deno.test(`${name}: ${about}`, async () => {
    for (const git of [true, false]) {
      using repo = open({ git });
      const graph = await scan(repo);
      const found = graph.edges.filter(({ from, to }) => CODE.test(from) && CODE.test(to));
      deepEqual(arrows(found).sort(), edges.map((pair) => pair.join(" -> ")).sort());
      deepEqual(ids(graph).filter((id) => absent.includes(id)), []);
      deepEqual(graph.problems, []);
    }
  });
}
