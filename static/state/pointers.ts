import { type FlowStep, type TraceEnds, traceTitle } from "../../lib/protocol/flow.ts";
import { MOST_LIT, MOST_PATH_STEPS, type Pointer } from "../../lib/protocol/pointer.ts";
import type { TextMatches } from "../../lib/protocol/search.ts";
import { distinct } from "../../lib/text/distinct.ts";
import { clip } from "../../lib/text/words.ts";
import type { View } from "./view.ts";

/** Lights the files of some call paths, numbered in the order in which they are first reached, and their services. */
export function tracePointer(ends: TraceEnds, paths: FlowStep[][] = []): NonNullable<View["pointer"]> {
  const files = new Set(paths.flat().map(({ file }) => file));
  const hops = paths.flatMap((path) =>
    path.slice(1).map(({ file, kind }, at) => ({ from: path[at].file, to: file, isRequest: kind === "route" }))
  );
  const uses = paths.flat().flatMap(({ file, services = [] }) => services.map((service) => ({ file, service })));
  return {
    caption: clip(traceTitle(ends), 200),
    path: [...files].slice(0, MOST_PATH_STEPS),
    hops: distinct(hops.filter(({ from, to }) => from !== to)),
    uses: distinct(uses),
  };
}

/** Lights the files that hold a text, and colours each box by its number of matching lines. */
export function textPointer(query: string, files: TextMatches["files"] = []): Pointer {
  const lit = files.slice(0, MOST_LIT);
  return {
    caption: `“${clip(query, 60)}”`,
    highlight: lit.map(({ file }) => file),
    values: Object.fromEntries(lit.map(({ file, count }) => [file, count])),
    legend: "Matching lines",
  };
}
