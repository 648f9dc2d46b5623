import { mainParts } from "../map/mod.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { ROOT } from "../protocol/paths.ts";
import { formatSubject } from "../protocol/subject.ts";
import type { CheckedPanels } from "../panels/mod.ts";
import type { PlannedNote } from "../protocol/notes.ts";

/** The overview, then one note per main part with what is used before what uses it, so later notes build on earlier. */
export function planNotes(index: GraphIndex, { panels }: CheckedPanels): PlannedNote[] {
  const done = new Set(
    panels.values().filter(({ freshness, steps }) => freshness !== "stale" && !steps?.length)
      .map(({ subject }) => formatSubject(subject)),
  );
  return [...new Set([ROOT, ...mainParts(index).toReversed()])].map((subject) => ({
    subject,
    done: done.has(subject),
  }));
}
