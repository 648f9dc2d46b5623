import { noteArrows } from "../../lib/map/note_arrows.ts";
import { subjectParts } from "../../lib/protocol/subject.ts";
import type { App } from "../state/app.ts";
import type { HistoryMode } from "../state/navigation.ts";

/** Selects the box, frame, service or link with this id, or adds a box to the selection or takes it out. */
export function pick({ scenes, nav, moves, panels }: App, id: string | undefined, adding: boolean): void {
  const scene = scenes.scene.peek();
  const { boxes = [], frames = [], links = [], services = [], connections = [] } = scene ?? {};
  const subjectOf = (wanted: string | undefined): string | undefined =>
    [...boxes, ...frames].find((box) => box.id === wanted)?.subject;
  const link = [...links, ...connections].find((each) => each.id === id);
  const service = services.find((each) => each.id === (link?.to ?? id));
  if (service) return moves.select(undefined, { services: service.names });
  const arrow = scene && noteArrows(scene, panels.all.peek()).find((each) => each.id === id);
  if (arrow) return moves.select(arrow.subject);
  const [part, from, to] = [id, link?.from, link?.to].map(subjectOf);
  if (from && to) return moves.select({ kind: "edge", from, to });
  if (!part) return moves.select(undefined);
  const { selection, source } = nav.view.peek();
  if (adding && selection) {
    const parts = [...new Set(subjectParts(selection)).symmetricDifference(new Set([part]))];
    return moves.select(parts.length > 0 ? scenes.subjectOf(parts) : undefined);
  }
  // An open source view follows the selection, so that clicking through files reads them.
  moves.select(scenes.subjectOf([part]), { source: source && scenes.isFile(part) ? { path: part } : source });
}

/** What a double click does: a folder or group becomes the view, an open one closes, and a file shows its source. */
export function activate({ scenes, nav, moves }: App, id: string, how?: HistoryMode): void {
  const box = scenes.scene.peek()?.boxes.find((each) => each.id === id);
  const { focus, focusGroups = [] } = nav.view.peek();
  if (scenes.scene.peek()?.services.some((each) => each.id === id)) return;
  if (!box) moves.toggleOpen(id, how);
  else if (box.kind === "file") nav.go({ source: { path: box.path } }, how);
  else if (focus && box.kind === "group") nav.go({ focusGroups: [...focusGroups, box.subject] }, how);
  else moves.enter(id, how);
}
