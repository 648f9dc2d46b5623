import { arrowKey } from "../protocol/citations.ts";
import type { Panel } from "../protocol/panel.ts";
import { isWithin, tidyPath } from "../protocol/paths.ts";
import { splitSymbol } from "../protocol/subject.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { linkId } from "./links.ts";
import { drawnRoutes, routeLinks } from "./routing.ts";
import type { Place, Point, Scene } from "./types.ts";

/** An arrow of a note's diagram, between the boxes or services that hold its ends. */
export interface NoteArrow {
  id: string;
  from: string;
  to: string;
  route: Point[];
  label: string;
  /** Those of the note. */
  title: string;
  subject: Subject;
}

/** The one box that holds a path or `FILE#NAME`, or the service of that name. */
function placeOf(name: string, { boxes, services }: Scene): Place | undefined {
  const path = tidyPath(splitSymbol(name)?.[0] ?? name);
  const holders = boxes.filter(({ modules }) => modules.some((id) => isWithin(id, path)));
  return holders.length === 1
    ? holders[0]
    : services.find(({ names }) => names.some((known) => known.toLowerCase() === name.toLowerCase()));
}

/**
 * The arrows that say more than the map does, one for each pair of ends. Only a note that cites code, and is not stale,
 * has a say.
 */
export function noteArrows(scene: Scene, panels: Panel[]): NoteArrow[] {
  const found = new Map<string, Omit<NoteArrow, "route"> & { drawn: true }>();
  for (const { title, subject, blocks = [], arrows: states, citations, freshness } of panels) {
    if (freshness === "stale" || Object.keys(citations).length === 0) continue;
    for (const arrow of blocks.flatMap((block) => "arrows" in block ? block.arrows : [])) {
      const { status, paths = [arrow.from, arrow.to] } = states[arrowKey(arrow)] ?? {};
      if (arrow.kind === "imports" || status === "broken") continue;
      const [from, to] = paths.map((name) => placeOf(name, scene));
      if (!from || !to || from === to) continue;
      const id = `${linkId(from.id, to.id)}///note`;
      const label = arrow.label ?? (arrow.kind === "calls" ? "calls" : title);
      found.getOrInsert(id, { id, from: from.id, to: to.id, label, title, subject, drawn: true });
    }
  }
  if (found.size === 0) return [];
  const { boxes, services, links, connections, size } = scene;
  return routeLinks([...found.values()], [...boxes, ...services], size.width, drawnRoutes([...links, ...connections]));
}
