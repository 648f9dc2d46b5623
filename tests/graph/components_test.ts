import { deepEqual, equal, ok } from "node:assert/strict";
import fc from "fast-check";
import { cyclesOf, stronglyConnected } from "../../lib/protocol/cycles.ts";

Deno.test("two nodes share a component exactly when each reaches the other, and dependencies come first", () => {
  const nodes = [0, 1, 2, 3, 4, 5, 6];
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(6), fc.nat(6)), { maxLength: 14 }), (pairs) => {
      const next = (node) => pairs.filter(([from]) => from === node).map(([, to]) => to);
      const reach = nodes.map((start) => {
        const seen = new Set([start]);
        for (const node of seen) next(node).forEach((to) => seen.add(to));
        return seen;
      });
      const components = stronglyConnected(nodes, next);
      const place = (node) => components.findIndex((component) => component.includes(node));
      deepEqual(components.flat().sort(), nodes);
      for (const a of nodes) for (const b of nodes) equal(place(a) === place(b), reach[a].has(b) && reach[b].has(a));
      for (const [from, to] of pairs) ok(place(to) <= place(from));
    }),
    { seed: 7, numRuns: 500 },
  );
});

Deno.test("a ring of 100,000 nodes does not overflow the stack", () => {
  const edges = Array.from({ length: 100_000 }, (_, at) => ({ from: `${at}`, to: `${(at + 1) % 100_000}` }));
  deepEqual(cyclesOf(edges).map(({ length }) => length), [100_000]);
});
