import { ROOT } from "./paths.ts";
import type { Panel } from "./panel.ts";
import { formatSubject } from "./subject.ts";

/** One note of the architecture notes. */
export interface PlannedNote {
  subject: string;
  /** Whether it has a panel that is not stale, and so will be skipped. */
  done: boolean;
}

export interface NotesRun {
  running: boolean;
  /** The subject being written. */
  current?: string;
  /** Why it stopped early. */
  problem?: string;
}

export type NotesPush = { type: "notesRun"; run: NotesRun };

/** What Claude is asked for each of the architecture notes. */
export function noteRequest(subject: string): string {
  return subject === ROOT
    ? "Write the overview for this repo's architecture notes as a panel: what the project does, its main parts and " +
      "how they rest on each other (with a diagram), and where a newcomer should start reading."
    : "Write this part's architecture note as a panel: what it is for, its few key modules, how it is used by the " +
      "rest, and anything that would surprise a newcomer. Build on the existing notes rather than repeating them.";
}

/** The overview, then the repo's own order: a folder, what is in it, and then its siblings. Tours follow their subject's note. */
export function inBookOrder(panels: Iterable<Panel>): Panel[] {
  const placeOf = ({ subject, steps, title }: Panel): string =>
    `${formatSubject(subject).replace(/^\.$/, "").replaceAll("/", "\x01")}\0${steps?.length ? title : ""}`;
  return [...panels].map((panel) => ({ panel, place: placeOf(panel) })).sort((a, b) => a.place < b.place ? -1 : 1).map((
    { panel },
  ) => panel);
}
