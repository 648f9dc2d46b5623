import { structuredPatch } from "diff";
import type { DiffLine, FileDiff } from "../protocol/changes.ts";

/** The work grows with the square of the edits. A file with more than this is shown as replaced whole. */
const MAX_EDITS = 2000;

/** A file's changes with three lines around each. Line ends do not count, since git may convert them at checkout. */
export function diffTexts(file: string, before: string, after: string): FileDiff {
  const [old, now] = [before, after].map((text) => text.replaceAll("\r\n", "\n"));
  // A new or deleted file takes no searching, however long it is.
  const patch = old === "" || now === ""
    ? undefined
    : structuredPatch(file, file, old, now, "", "", { context: 3, maxEditLength: MAX_EDITS });
  const whole = (text: string, mark: string): string[] =>
    text === "" ? [] : text.replace(/\n$/, "").split("\n").map((line) => mark + line);
  const hunks = patch?.hunks ?? [{ oldStart: 1, newStart: 1, lines: [...whole(old, "-"), ...whole(now, "+")] }];
  if (old === now) return { file, hunks: [], notice: "Its text is the same, apart from any change of line ends." };
  return {
    file,
    hunks: hunks.map(({ oldStart: oldLine, newStart: newLine, lines }) =>
      lines.filter((line) => !line.startsWith("\\")).map((line): DiffLine => {
        const text = line.slice(1);
        if (line[0] === "+") return { kind: "added", text, newLine: newLine++ };
        if (line[0] === "-") return { kind: "removed", text, oldLine: oldLine++ };
        return { kind: "same", text, oldLine: oldLine++, newLine: newLine++ };
      })
    ),
  };
}

/** The lines that a file gained and lost, by their number on their own side. */
export interface ChangedLines {
  added: Map<number, string>;
  removed: Map<number, string>;
  /** Both kinds, by their number in the work tree. A removed line has that of its replacement, or else lies halfway between two. */
  edited: [line: number, text: string][];
}

export function changedLines(before: string, now: string): ChangedLines {
  const found: ChangedLines = { added: new Map(), removed: new Map(), edited: [] };
  const lines = diffTexts("", before, now).hunks.flat();
  /** Edits whose line in the work tree is not known yet. */
  const pending: string[] = [];
  let last = 0;
  const place = (line: number): void => pending.splice(0).forEach((text) => found.edited.push([line, text]));
  for (const { kind, oldLine = 0, newLine = 0, text } of lines) {
    if (kind !== "same") {
      found[kind].set(newLine || oldLine, text);
      pending.push(text);
    }
    if (kind !== "removed") place(kind === "added" ? newLine : newLine - 0.5);
    last = newLine || last;
  }
  place(last + 0.5);
  return found;
}
