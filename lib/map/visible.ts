import type { GraphIndex } from "../protocol/graph_index.ts";
import type { Edge, Graph, Module } from "../protocol/graph.ts";
import type { Layer } from "./types.ts";

/** A generated client of an API is where the requests are made, so the map would lack their start without it. */
const GENERATED_CLIENT = /(^|\/)(client|sdk|api)\/(index|\w+\.gen)\.[jt]s$/;

/** The toggle that a module hides behind, if any. */
export function layerOf({ id, role, kind }: Module): Layer | undefined {
  if (role === "generated" && GENERATED_CLIENT.test(id)) return undefined;
  if (role === "config" || (role === "source" && kind === "asset")) return "other";
  return role === "source" ? undefined : role;
}

/** The toggles that have something to show. */
export function layersIn({ modules, edges }: Graph): Set<Layer> {
  const layers = new Set(modules.flatMap((module) => layerOf(module) ?? []));
  if (modules.some(({ kind }) => kind === "asset")) layers.add("other");
  return edges.some(({ kind }) => kind === "type") ? layers.add("type") : layers;
}

export function isShown(module: Module, shown: readonly Layer[]): boolean {
  const layer = layerOf(module);
  return (layer === undefined || shown.includes(layer)) && (module.kind !== "asset" || shown.includes("other"));
}

/** Whether an edge of this kind is drawn when both its ends are. */
export function isKindShown({ kind }: Edge, shown: readonly Layer[]): boolean {
  return kind !== "type" || shown.includes("type");
}

export function isEdgeShown(index: GraphIndex, edge: Edge, shown: readonly Layer[]): boolean {
  const ends = [edge.from, edge.to].flatMap((id) => index.module(id) ?? []);
  return isKindShown(edge, shown) && ends.every((module) => isShown(module, shown));
}

export interface Visible {
  modules: Module[];
  edges: Edge[];
}

/** The modules and edges that are toggled on. If that is none of `within`, as in a folder of tests, all its code shows. */
export function visiblePart(index: GraphIndex, shown: readonly Layer[], within: string): Visible {
  const inside = index.modulesIn(within);
  const code = inside.filter(({ kind }) => kind !== "asset");
  const forced = new Set(inside.some((module) => isShown(module, shown)) ? [] : code.length > 0 ? code : inside);
  const modules = index.graph.modules.filter((module) => isShown(module, shown) || forced.has(module));
  const ids = new Set(modules.map(({ id }) => id));
  const edges = index.graph.edges.filter((edge) => isKindShown(edge, shown) && ids.has(edge.from) && ids.has(edge.to));
  return { modules, edges };
}
