import type { ExportData } from "../../lib/protocol/export.ts";
import { Backend, type Method } from "./backend.ts";

export class SnapshotBackend extends Backend {
  readonly live = false;

  constructor(private readonly snapshot: ExportData) {
    super();
  }

  open(): void {
    const { name, graph, panels } = this.snapshot;
    this.connection.value = "open";
    this.pushes.tell({ type: "hello", repo: { name }, mayApprove: false });
    this.pushes.tell({ type: "graph", graph });
    this.pushes.tell({ type: "panels", whole: true, changed: panels, removed: [], problems: [] });
  }

  worker(file: string): Worker {
    return new Worker(URL.createObjectURL(new Blob([this.snapshot.workers[file]], { type: "text/javascript" })));
  }

  protected send(method: Method, params: object): Promise<unknown> {
    const callers = method === "callers" && "symbol" in params && this.snapshot.callers[String(params.symbol)];
    return callers ? Promise.resolve(callers) : Promise.reject(new Error("An exported page does not hold this"));
  }
}
