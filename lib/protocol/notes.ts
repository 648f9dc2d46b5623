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
