import { mainParts } from "../map/mod.ts";
import type { GraphIndex } from "../model/graph_index.ts";
import { ROOT } from "../model/paths.ts";
import { formatSubject } from "../model/subject.ts";
import type { Shelf } from "../panels/mod.ts";
import type { PlannedNote } from "../protocol/notes.ts";

/** The overview, then one note per main part with what is used before what uses it, so later notes build on earlier. */
export function planNotes(index: GraphIndex, { panels }: Shelf): PlannedNote[] {
  const done = new Set(
    panels.values().filter(({ freshness, steps }) => freshness !== "stale" && !steps?.length)
      .map(({ subject }) => formatSubject(subject)),
  );
  return [...new Set([ROOT, ...mainParts(index).toReversed()])].map((subject) => ({ subject, done: done.has(subject) }));
}

/** What Claude is asked for each note. */
export function noteRequest(subject: string): string {
  return subject === ROOT
    ? "Write the overview for this repo's architecture notes as a panel: what the project does, its main parts and " +
      "how they rest on each other (with a diagram), and where a newcomer should start reading."
    : "Write this part's architecture note as a panel: what it is for, its few key modules, how it is used by the " +
      "rest, and anything that would surprise a newcomer. Build on the existing notes rather than repeating them.";
}
