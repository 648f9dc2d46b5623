import type { Edge, Graph, GraphPatch, ListPatch, Module } from "./graph.ts";
import type { Push } from "./push.ts";
import { compareText } from "../text/words.ts";

type Order<Item> = (a: Item, b: Item) => number;

function compareModules(a: Module, b: Module): number {
  return compareText(a.id, b.id);
}

function compareEdges(a: Edge, b: Edge): number {
  return compareText(a.from, b.from) || compareText(a.to, b.to);
}

export function sameData(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

function diffList<Item>(before: Item[], after: Item[], order: Order<Item>): ListPatch<Item> {
  const patch: ListPatch<Item> = { put: [], drop: [] };
  if (before === after) return patch;
  for (let old = 0, now = 0; old < before.length || now < after.length;) {
    const side = old === before.length ? 1 : now === after.length ? -1 : order(before[old], after[now]);
    if (side < 0) patch.drop.push(before[old++]);
    else if (side > 0) patch.put.push(after[now++]);
    else if (!sameData(before[old++], after[now++])) patch.put.push(after[now - 1]);
  }
  return patch;
}

function patchList<Item>(list: Item[], { put, drop }: ListPatch<Item>, order: Order<Item>): Item[] {
  if (put.length + drop.length === 0) return list;
  const stale = [...put, ...drop].sort(order);
  let at = 0;
  const kept = list.filter((item) => {
    while (at < stale.length && order(stale[at], item) < 0) at++;
    return at === stale.length || order(stale[at], item) !== 0;
  });
  return kept.concat(put).sort(order);
}

/** What turns one graph into another, or nothing if they are equal. */
export function diffGraphs(before: Graph, after: Graph): GraphPatch | undefined {
  const modules = diffList(before.modules, after.modules, compareModules);
  const edges = diffList(before.edges, after.edges, compareEdges);
  const replace: GraphPatch["replace"] = {};
  for (const key of ["problems", "workspace", "entryPoints", "cycles"] as const) {
    if (!sameData(before[key], after[key])) Object.assign(replace, { [key]: after[key] });
  }
  const parts = [modules.put, modules.drop, edges.put, edges.drop, Object.keys(replace)];
  return parts.some(({ length }) => length > 0) ? { modules, edges, replace } : undefined;
}

/** The graph after a push. The page and its layout worker follow the same pushes. */
export function nextGraph(graph: Graph | undefined, push: Push): Graph | undefined {
  if (push.type === "graph") return push.graph;
  if (push.type === "graphPatch") return graph && applyPatch(graph, push.patch);
  return push.type === "scan" ? graph ?? push.progress.preview : graph;
}

/** The patched graph. A list that the patch does not touch stays the same object. */
export function applyPatch(graph: Graph, patch: GraphPatch): Graph {
  return {
    ...graph,
    ...patch.replace,
    modules: patchList(graph.modules, patch.modules, compareModules),
    edges: patchList(graph.edges, patch.edges, compareEdges),
  };
}
