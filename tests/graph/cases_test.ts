import { deepEqual } from "node:assert/strict";
import { loadCases } from "../support/cases.ts";
import { arrows, ids, scan } from "./support.ts";

const CODE = /\.([mc]?[jt]sx?|vue|svelte|astro|py|go)$/;

for (
  const { name, about, edges, optionalEdges = [], absent = [], broken = [], open } of loadCases().filter(({ edges }) =>
    edges
  )
) {
  Deno.test(`${name}: ${about}`, async () => {
    for (const git of [true, false]) {
      using repo = open({ git });
      const graph = await scan(repo);
      const found = graph.edges.filter(({ from, to }) =>
        (CODE.test(from) && CODE.test(to)) || edges.some((pair) => pair[0] === from && pair[1] === to)
      )
        .filter(({ from, to }) => !optionalEdges.some((pair) => pair[0] === from && pair[1] === to));
      deepEqual(arrows(found).sort(), edges.map((pair) => pair.join(" -> ")).sort());
      deepEqual(ids(graph).filter((id) => absent.includes(id)), []);
      deepEqual(graph.problems.map(({ file }) => file), broken);
    }
  });
}
