import type { ExportData } from "../../lib/protocol/export.ts";
import { type TraceEnds, traceKey } from "../../lib/protocol/flow.ts";
import { Backend, type Method } from "./backend.ts";

export class SnapshotBackend extends Backend {
  readonly live = false;

  constructor(private readonly snapshot: ExportData) {
    super();
  }

  open(): void {
    const { name, graph, system, panels } = this.snapshot;
    this.connection.value = "open";
    this.pushes.tell({ type: "hello", repo: { name }, mayApprove: false });
    this.pushes.tell({ type: "graph", graph });
    this.pushes.tell({ type: "system", system });
    this.pushes.tell({ type: "panels", whole: true, changed: panels, removed: [], problems: [] });
  }

  worker(file: string): Worker {
    return new Worker(URL.createObjectURL(new Blob([this.snapshot.workers[file]], { type: "text/javascript" })));
  }

  protected send(method: Method, params: { symbol?: string } & Partial<TraceEnds>): Promise<unknown> {
    const { callers, traces, summaries } = this.snapshot;
    if (method === "summaries") return Promise.resolve(summaries);
    const held = method === "callers"
      ? params.symbol && callers[params.symbol]
      : method === "trace" && params.from && traces[traceKey({ from: params.from, to: params.to })];
    return held ? Promise.resolve(held) : Promise.reject(new Error("An exported page does not hold this"));
  }
}
