import type { Trace } from "./flow.ts";
import type { Graph } from "./graph.ts";
import type { Panel } from "./panel.ts";
import type { Callers } from "./symbols.ts";
import type { System } from "./system.ts";

/** The id of the element that holds a snapshot in an exported page. */
export const EXPORT_ELEMENT = "snapshot";

/** All that an exported page knows. */
export interface ExportData {
  name: string;
  graph: Graph;
  system: System;
  /** What the repo says its folders, and the files on the first screen, are for. */
  summaries: [path: string, summary: string][];
  panels: Panel[];
  /** For the panels' call diagrams, by symbol as the panel names it. */
  callers: Record<string, Callers>;
  /** For the panels' trace blocks, by `traceKey`. */
  traces: Record<string, Trace>;
  /** The workers' code, by file name. */
  workers: Record<string, string>;
}
