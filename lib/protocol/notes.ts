import { compareText } from "../text/words.ts";
import type { Panel } from "./panel.ts";
import { formatSubject } from "./subject.ts";
import type { Subject } from "./subject_schema.ts";

/** A note that Claude can be asked for. */
export interface NoteTask {
  /** The same in every plan. */
  key: string;
  label: string;
  subject: Subject;
  /** What Claude is asked. */
  request: string;
}

/** One line of the plan for the architecture notes. */
export interface PlannedNote extends NoteTask {
  kind: "overview" | "part" | "flow";
  /** Why it has its place in the plan. */
  reason: string;
  state: "missing" | "stale" | "fresh";
  /** Whether it is written unless the user says otherwise. */
  suggested: boolean;
}

export interface NotesRun {
  /** Absent while nothing is being written. */
  progress?: { done: number; total: number; label: string; question: string };
  /** Why it stopped early. */
  problem?: string;
}

export type NotesPush = { type: "notesRun"; run: NotesRun };

export const OVERVIEW_REQUEST =
  "Write the overview for this repo's architecture notes as a panel: what the project does, its main parts and " +
  "how they rest on each other (with a diagram), and where a newcomer should start reading. Link to the notes that exist.";

export const PART_REQUEST =
  "Write this part's architecture note as a panel: what it is for, its few key modules, how it is used by the " +
  "rest, and anything that would surprise a newcomer. Link to the notes and docs that exist rather than repeating them.";

export function refreshRequest({ title, steps }: Panel): string {
  const which = steps?.length ? `the tour ${JSON.stringify(title)} (read_notes has it)` : "this panel";
  return `Refresh ${which}: correct what the code's changes have made untrue, and keep the rest.`;
}

/** The overview, then the repo's own order: a folder, what is in it, and then its siblings. Tours follow their subject's note. */
export function inBookOrder(panels: Iterable<Panel>): Panel[] {
  const placeOf = ({ subject, steps, title }: Panel): string =>
    `${formatSubject(subject).replace(/^\.$/, "").replaceAll("/", "\x01")}\0${steps?.length ? title : ""}`;
  return [...panels].sort((a, b) => compareText(placeOf(a), placeOf(b)));
}
