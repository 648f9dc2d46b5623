import type { Panel } from "../protocol/panel.ts";
import { formatSubject } from "./subject.ts";

/** The overview, then the repo's own order: a folder, what is in it, and then its siblings. Tours follow their subject's note. */
export function inBookOrder(panels: Iterable<Panel>): Panel[] {
  const placeOf = ({ subject, steps, title }: Panel): string =>
    `${formatSubject(subject).replace(/^\.$/, "").replaceAll("/", "\x01")}\0${steps?.length ? title : ""}`;
  return [...panels].map((panel) => ({ panel, place: placeOf(panel) })).sort((a, b) => a.place < b.place ? -1 : 1).map((
    { panel },
  ) => panel);
}
