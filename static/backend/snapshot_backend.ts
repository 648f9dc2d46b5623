import type { ExportData } from "../../lib/protocol/export.ts";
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

  protected send(method: Method, params: object): Promise<unknown> {
    if (method === "summaries") return Promise.resolve(this.snapshot.summaries);
    const callers = method === "callers" && "symbol" in params && this.snapshot.callers[String(params.symbol)];
    return callers ? Promise.resolve(callers) : Promise.reject(new Error("An exported page does not hold this"));
  }
}
