import { compareText } from "../text/words.ts";
import type { Changes, Violation } from "../protocol/changes.ts";
import type { Edge, Graph, Problem } from "../protocol/graph.ts";

/** Each costs a search of the graph, and nobody reads more. */
const MAX_CYCLES = 50;

/** Gives a path of the base as it is called now, so that moving a file changes no edge. */
export type Rename = (path: string) => string;

type Structure = Pick<
  Changes,
  "addedEdges" | "removedEdges" | "newlyRuntimeEdges" | "newCycles" | "newPackages" | "caveats"
>;

function keyOf({ from, to }: { from: string; to: string }): string {
  return `${from}\0${to}`;
}

function cycleLookUp(cycles: string[][]): (edge: Edge) => boolean {
  const cycleOf = new Map(cycles.flatMap((cycle) => cycle.map((id) => [id, cycle])));
  return ({ from, to }) => cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to);
}

function shortestRing({ from, to }: Edge, outgoing: Map<string, Edge[]>): string[] {
  const reachedFrom = new Map([[to, from]]);
  for (const [id] of reachedFrom) {
    if (reachedFrom.has(from)) break;
    for (const edge of outgoing.get(id) ?? []) if (!reachedFrom.has(edge.to)) reachedFrom.set(edge.to, id);
  }
  const backwards: string[] = [];
  for (let id = reachedFrom.get(from); id !== undefined && id !== from; id = reachedFrom.get(id)) backwards.push(id);
  return [from, ...backwards.reverse()];
}

/** A ring through each new import that ties together modules which were not in one cycle before. */
function newCyclesOf(fresh: Edge[], before: string[][], now: Graph): Pick<Changes, "newCycles" | "caveats"> {
  const [wasCyclic, isCyclic] = [cycleLookUp(before), cycleLookUp(now.cycles.runtime)];
  const closing = fresh.filter((edge) => edge.kind !== "type" && isCyclic(edge) && !wasCyclic(edge));
  const inside = closing.length > 0 ? now.edges.filter((edge) => edge.kind !== "type" && isCyclic(edge)) : [];
  const outgoing = Map.groupBy(inside, ({ from }) => from);
  const newCycles: string[][] = [];
  const shown = new Set<string>();
  for (const edge of closing) {
    if (shown.has(keyOf(edge))) continue;
    if (newCycles.length === MAX_CYCLES) {
      return { newCycles, caveats: [`Only the first ${MAX_CYCLES} new cycles are listed.`] };
    }
    const ring = shortestRing(edge, outgoing);
    ring.forEach((from, index) => shown.add(keyOf({ from, to: ring[(index + 1) % ring.length] })));
    newCycles.push(ring);
  }
  return { newCycles, caveats: [] };
}

function newPackagesOf(before: Graph, now: Graph): Changes["newPackages"] {
  const known = new Set(before.modules.flatMap(({ packages }) => packages));
  const uses = now.modules.flatMap(({ id, packages }) =>
    packages.filter((name) => !known.has(name)).map((name) => ({ id, name }))
  );
  return [...Map.groupBy(uses, ({ name }) => name)]
    .map(([name, all]) => ({ name, importers: all.map(({ id }) => id) }))
    .sort((a, b) => compareText(a.name, b.name));
}

export function compareStructure(before: Graph, now: Graph, rename: Rename): Structure {
  const old = new Map(
    before.edges.map(({ from, to, kind }) => ({ from: rename(from), to: rename(to), kind })).map((
      edge,
    ) => [keyOf(edge), edge]),
  );
  const [addedEdges, newlyRuntimeEdges]: Edge[][] = [[], []];
  for (const edge of now.edges) {
    const key = keyOf(edge);
    if (!old.has(key)) addedEdges.push(edge);
    else if (old.get(key)?.kind === "type" && edge.kind !== "type") newlyRuntimeEdges.push(edge);
    old.delete(key);
  }
  return {
    addedEdges,
    removedEdges: [...old.values()],
    newlyRuntimeEdges,
    newPackages: newPackagesOf(before, now),
    ...newCyclesOf([...addedEdges, ...newlyRuntimeEdges], before.cycles.runtime.map((cycle) => cycle.map(rename)), now),
  };
}

function newOf<Item>(before: Item[], now: Item[], key: (item: Item) => string[]): Item[] {
  const known = new Set(before.map((item) => key(item).join("\0")));
  return now.filter((item) => !known.has(key(item).join("\0")));
}

export function newViolationsOf(before: Violation[], now: Violation[], rename: Rename): Violation[] {
  const renamed = before.map((violation) => ({ ...violation, from: rename(violation.from), to: rename(violation.to) }));
  return newOf(renamed, now, ({ rule, from, to }) => [rule, from, to]);
}

export function newProblemsOf(before: Problem[], now: Problem[], rename: Rename): Problem[] {
  const renamed = before.map((problem) => ({ ...problem, file: rename(problem.file) }));
  // The user's settings belong to no revision.
  return newOf(renamed, now, ({ file, message }) => [file, message]).filter(({ file }) =>
    !file.startsWith(".explorer/")
  );
}

/** The tests that import any of the files at any remove, each with its distance. Behind a barrel, that is too many. */
export function testsImporting(graph: Graph, files: string[]): Map<string, number> {
  const incoming = Map.groupBy(files.length > 0 ? graph.edges : [], ({ to }) => to);
  const distances = new Map(files.map((file) => [file, 0]));
  for (const [file, distance] of distances) {
    for (const { from } of incoming.get(file) ?? []) if (!distances.has(from)) distances.set(from, distance + 1);
  }
  const tests = new Set(
    graph.modules.filter(({ role, language }) => role === "test" && language).map(({ id }) => id),
  );
  return new Map([...distances].filter(([file]) => tests.has(file)));
}
