import { ArrowRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import { useApp } from "../state/app.ts";
import { lighting, shortName } from "./path_row.tsx";

/** What sets an import apart from one that source code makes at run time, such as "test" or "type". */
export function edgeNote(index: GraphIndex | undefined, { from, kind }: Edge): string {
  const role = index?.module(from)?.role ?? "source";
  return role !== "source" ? role : kind !== "runtime" ? kind : "";
}

/** One import, which becomes the subject when it is clicked. */
export function EdgeRow(
  { from, to, children }: { from: string; to: string; children?: ComponentChildren },
): JSX.Element {
  const app = useApp();
  return (
    <button
      type="button"
      class="row"
      title={`${from} → ${to}`}
      {...lighting(app, [from, to])}
      onClick={() => app.moves.select({ kind: "edge", from, to })}
    >
      <span class="name">{shortName(app, from)}</span>
      <ArrowRight size={13} aria-label="imports" />
      <span class="name">{shortName(app, to)}</span>
      {children && <span class="aside">{children}</span>}
    </button>
  );
}
