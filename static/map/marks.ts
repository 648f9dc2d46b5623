import { linkId } from "../../lib/map/links.ts";
import type { PlacedBox, Scene } from "../../lib/map/types.ts";
import { isKindShown } from "../../lib/map/visible.ts";
import { parentOf, ROOT } from "../../lib/protocol/paths.ts";
import { isOpen } from "../../lib/protocol/conversation.ts";
import { subjectParts } from "../../lib/protocol/subject.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { distinct } from "../../lib/text/distinct.ts";
import type { App } from "../state/app.ts";
import { isOutside } from "../state/thread_store.ts";

/** What a box shows beside its name. */
export interface BoxMarks {
  summary?: string;
  panels: number;
  stale: boolean;
  /** Its panels' citations hold, but the code around them has changed. */
  drifted: boolean;
  threads: number;
  waiting: boolean;
  changed: number;
  violations: number;
}

export interface Marks {
  boxes: Map<string, BoxMarks>;
  /** By link: `added` or `violation`. */
  links: Map<string, string>;
  /** Links that the work tree no longer has. */
  removed: { id: string; source: string; target: string }[];
}

/** Pins panels, threads, changes and rule violations to the boxes and links that hold their subjects. */
export function marksFor({ scenes, panels, threads, changes, rules }: App, scene: Scene): Marks {
  const blank = { panels: 0, stale: false, drifted: false, threads: 0, waiting: false, changed: 0, violations: 0 };
  const boxes = new Map(scene.boxes.map(({ id }): [string, BoxMarks] => [id, { ...blank }]));

  /** A folder that is spread over several boxes is pinned to its leftovers, if it has any. */
  function holders(path: string): PlacedBox[] {
    const own = scene.boxes.find(({ subject }) => subject === path);
    if (own) return [own];
    const found = [...scenes.boxesOf([path])];
    return found.length === 1 && !(found[0].kind === "file" && scene.request.focus && found[0].path !== path)
      ? found
      : found.filter((box) => box.kind === "group" && box.path === path).slice(0, 1);
  }
  const marksOn = (paths: string[]): BoxMarks[] =>
    [...new Set(paths.flatMap(holders))].flatMap(({ id }) => boxes.get(id) ?? []);
  const pinned = (subject: Subject): BoxMarks[] => marksOn(subjectParts(subject).filter((path) => path !== ROOT));

  for (const { subject, freshness } of panels.all.value) {
    for (const marks of pinned(subject)) {
      marks.panels++;
      marks.stale ||= freshness === "stale";
      marks.drifted ||= freshness === "drifted";
    }
  }
  for (const { id, kind, subject, paths } of scene.boxes) {
    const subjects = (kind === "group" ? [subject] : paths).map((part) => scenes.subjectOf([part]));
    const note = subjects.flatMap(panels.on).find(({ steps, summary }) => summary && !steps?.length);
    Object.assign(boxes.get(id) ?? {}, {
      summary: note?.summary ??
        (kind === "group" ? undefined : paths.map((path) => scenes.summaries.value.get(path)).find(Boolean)),
    });
  }
  for (const thread of threads.all.value.filter((thread) => !thread.resolved && !isOutside(thread))) {
    for (const marks of pinned(thread.subject)) {
      marks.threads++;
      marks.waiting ||= thread.questions.some(isOpen);
    }
  }

  const { files = [], addedEdges = [], removedEdges = [] } = changes.value.value ?? {};
  const { violations = [] } = rules.value.value ?? {};
  for (const { file, status } of files) {
    for (const marks of marksOn([status === "deleted" ? parentOf(file) : file])) marks.changed++;
  }
  for (const { from } of violations) for (const marks of marksOn([from])) marks.violations++;

  const linksOf = (edges: Pick<Edge, "from" | "to">[]): Marks["removed"] =>
    edges.flatMap(({ from, to }) => {
      const [source, target] = [scenes.boxOf(from)?.id, scenes.boxOf(to)?.id];
      return source && target && source !== target ? [{ id: linkId(source, target), source, target }] : [];
    });
  const present = new Set(scene.links.map(({ id }) => id));
  const shown = addedEdges.filter((edge) => isKindShown(edge, scene.request.shown));
  const added = Map.groupBy(linksOf(shown), ({ id }) => id);
  // A link that gained one more import is no new dependency.
  const newLinks = scene.links.filter(({ id, weight }) => (added.get(id)?.length ?? 0) >= weight);
  return {
    boxes,
    links: new Map([
      ...newLinks.map(({ id }) => [id, "added"] as const),
      ...linksOf(violations).map(({ id }) => [id, "violation"] as const),
    ]),
    removed: distinct(linksOf(removedEdges).filter(({ id }) => !present.has(id))),
  };
}
