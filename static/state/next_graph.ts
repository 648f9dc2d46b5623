import { applyPatch } from "../../lib/protocol/graph_patch.ts";
import type { Graph } from "../../lib/protocol/graph.ts";
import type { Push } from "../../lib/protocol/push.ts";

/** The graph after a push. The layout worker follows the same pushes with the same function. */
export function nextGraph(graph: Graph | undefined, push: Push): Graph | undefined {
  if (push.type === "graph") return push.graph;
  if (push.type === "graphPatch") return graph && applyPatch(graph, push.patch);
  return push.type === "scan" ? graph ?? push.progress.preview : graph;
}
