import type { Box } from "../../lib/map/types.ts";
import { pathSubject, subjectPaths } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import type { App } from "../state/app.ts";

const MOST_PATHS = 1000;

function subjectOfPaths(paths: string[]): Subject | undefined {
  return paths.length > 1
    ? { kind: "group", paths: paths.slice(0, MOST_PATHS) }
    : paths.length === 1
    ? pathSubject(paths[0])
    : undefined;
}

function pathsOf({ kind, path, paths }: Box): string[] {
  return kind === "group" && paths.length <= MOST_PATHS ? paths : [path];
}

/** Selects the box, frame or link with this id, or adds a box to the selection or takes it out. */
export function pick({ scenes, nav, moves }: App, id: string | undefined, adding: boolean): void {
  const { boxes = [], frames = [], links = [] } = scenes.scene.peek() ?? {};
  const find = (wanted: string | undefined): Box | undefined => boxes.find((box) => box.id === wanted);
  const [box, frame, link] = [find(id), frames.find((each) => each.id === id), links.find((each) => each.id === id)];
  const [from, to] = [find(link?.from), find(link?.to)];
  if (from && to) return moves.select({ kind: "edge", from: from.path, to: to.path }, { picked: id });
  if (!box) return moves.select(frame && pathSubject(frame.path));
  const { selection, source } = nav.view.peek();
  if (adding && selection) {
    return moves.select(
      subjectOfPaths([...new Set(subjectPaths(selection)).symmetricDifference(new Set(pathsOf(box)))]),
    );
  }
  // An open source view follows the selection, so that clicking through files reads them.
  moves.select(subjectOfPaths(pathsOf(box)), {
    picked: box.kind === "group" ? id : undefined,
    source: source && box.kind === "file" ? { path: box.path, diff: source.diff } : source,
  });
}

/** What a double click does: a folder becomes the view, an open one closes, and a file shows its source. */
export function activate({ scenes, nav, moves }: App, id: string): void {
  const box = scenes.scene.peek()?.boxes.find((each) => each.id === id);
  if (!box) moves.toggleOpen(id);
  else if (box.kind === "file") nav.go({ source: { path: box.path } });
  else moves.enter(nav.view.peek().focus ? box.path : id);
}
