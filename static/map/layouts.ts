import { buildScene, viewWithBoxes, withSystem } from "../../lib/map/mod.ts";
import type { Layer, Scene, SceneRequest, Size } from "../../lib/map/types.ts";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { nextGraph, sameData } from "../../lib/protocol/graph_patch.ts";
import type { System, SystemPush } from "../../lib/protocol/system.ts";
import type { Edge, GraphPush } from "../../lib/protocol/graph.ts";
import { isWithin } from "../../lib/protocol/paths.ts";

function withEdges({ graph }: GraphIndex, { focus }: SceneRequest, edges: Edge[]): GraphIndex {
  const others = focus ? graph.edges.filter(({ from, to }) => isWithin(from, focus) === isWithin(to, focus)) : [];
  return new GraphIndex({ ...graph, edges: [...others, ...edges] });
}

/** Runs in a worker, with its own copy of the graph, so that folding a large repo never holds up the page. */
export class Layouts {
  #index?: GraphIndex;
  #system?: System;
  #last?: Scene;

  /** A push comes as JSON, which costs the page a fraction of what copying a large graph to a worker does. */
  receive(json: string): void {
    const push: GraphPush | SystemPush = JSON.parse(json);
    if (push.type === "system") this.#system = push.system;
    const graph = nextGraph(this.#index?.graph, push);
    if (graph && graph !== this.#index?.graph) this.#index = new GraphIndex(graph);
    // A whole new graph is laid out afresh: the last scene may be of the preview, which had no edges.
    if (push.type === "graph") this.#last = undefined;
  }

  /** `edges` stand in for the graph's own: in a focus for those that enter or leave it, and elsewhere for all. */
  scene(request: SceneRequest, size: Size, edges?: Edge[]): Scene | undefined {
    const index = this.#index && edges ? withEdges(this.#index, request, edges) : this.#index;
    const same = sameData([request, size], [this.#last?.request, this.#last?.size]);
    this.#last = index && buildScene(index, request, size, same ? this.#last : undefined);
    return this.#last && this.#system ? withSystem(this.#last, this.#system) : this.#last;
  }

  viewShowing(paths: string[], needed: string[], shown: Layer[]): SceneRequest | undefined {
    return this.#index && viewWithBoxes(this.#index, paths, needed, shown);
  }
}
