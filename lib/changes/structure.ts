import { compareText } from "../text/words.ts";
import type { Changes, Violation } from "../protocol/changes.ts";
import type { Edge, Graph, Problem } from "../protocol/graph.ts";

/** Each costs a search of the graph, and nobody reads more. */
const MAX_CYCLES = 50;

/** Gives a path of the base as it is called now, so that moving a file changes no edge. */
type Rename = (path: string) => string;

type Structure = Pick<
  Changes,
  "addedEdges" | "removedEdges" | "newlyRuntimeEdges" | "newCycles" | "newPackages" | "caveats"
>;

function keyOf({ from, to }: { from: string; to: string }): string {
  return `${from}\0${to}`;
}

/** Tests whether both ends of an import are in one of the cycles. */
export function cycleLookUp(cycles: string[][]): (edge: Pick<Edge, "from" | "to">) => boolean {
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

/** The shortest ring through each new import that is part of one. Those that tie new modules together come first. */
function newCyclesOf(fresh: Edge[], before: string[][], now: Graph): Pick<Changes, "newCycles" | "caveats"> {
  const [wasCyclic, isCyclic] = [cycleLookUp(before), cycleLookUp(now.cycles.runtime)];
  const closing = fresh.filter((edge) => edge.kind !== "type" && isCyclic(edge))
    .sort((a, b) => Number(wasCyclic(a)) - Number(wasCyclic(b)));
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
  // A removed import keeps the paths that it had, since it never existed between the new ones.
  const old = new Map(before.edges.map((edge) => [keyOf({ from: rename(edge.from), to: rename(edge.to) }), edge]));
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
  // An import that led nowhere already is no news, though the reason that follows its specifier may differ.
  const keyOf = ({ file, message }: Problem): string[] => [file, message.split('": ')[0]];
  // The user's settings belong to no revision.
  return newOf(renamed, now, keyOf).filter(({ file }) => !file.startsWith(".explorer/"));
}
