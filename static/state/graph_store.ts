import { computed, signal } from "@preact/signals";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import type { Graph, ScanProgress } from "../../lib/protocol/graph.ts";
import { nextGraph } from "../../lib/protocol/graph_patch.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { System } from "../../lib/protocol/system.ts";

/** Long enough that a burst of saves asks the compiler once. */
const SETTLE_MS = 120;

export class GraphStore {
  readonly graph = signal<Graph>();
  readonly index = computed(() => this.graph.value && new GraphIndex(this.graph.value));
  /** Present while a scan is running. Until the first one ends, the graph has files but no edges. */
  readonly scan = signal<ScanProgress | undefined>({ done: 0, total: 0 });
  /** The routes, requests and services, which arrive some time after the graph. */
  readonly system = signal<System>();
  readonly failure = signal<string>();
  /** Goes up after files change, so that whatever was computed from them is asked for again. */
  readonly revision = signal(0);
  #timer?: ReturnType<typeof setTimeout>;

  receive(push: Push): void {
    this.graph.value = nextGraph(this.graph.value, push);
    if (push.type === "system") this.system.value = push.system;
    if (push.type === "scan") this.scan.value = push.progress;
    if (push.type === "graph" || push.type === "graphPatch" || push.type === "graphFailure") {
      this.scan.value = undefined;
      this.failure.value = push.type === "graphFailure" ? push.message : undefined;
    }
    if (push.type === "rescan") {
      this.#timer ??= setTimeout(() => {
        this.#timer = undefined;
        this.revision.value++;
      }, SETTLE_MS);
    }
  }
}
