import { diffWordsWithSpace } from "diff";
import type { DiffLine } from "../../lib/protocol/changes.ts";
import type { Token } from "../text/highlight_worker.ts";

/** Comparing words takes time with the square of a line's length. */
const LONGEST_COMPARED = 500;
/** Of two lines that share less than this, nearly every word would be marked, which says nothing. */
const LEAST_SHARED = 0.4;

/** A line of a hunk. `at` is its place among the lines of its own side, and `other` the line that it replaces or is replaced by. */
export interface Cell {
  line: DiffLine;
  at: number;
  other?: DiffLine;
}

/** One cell across, or side by side the base's and the work tree's. */
export type Row = (Cell | undefined)[];

export function rowsOf(hunk: DiffLine[], isSplit: boolean): Row[] {
  const rows: Row[] = [];
  let [removed, added]: Cell[][] = [[], []];
  let [oldAt, newAt] = [0, 0];

  function endBlock(): void {
    const pairs = Array.from(
      { length: Math.max(removed.length, added.length) },
      (_, at): Row => [removed[at], added[at]],
    );
    for (const [old, fresh] of pairs) if (old && fresh) [old.other, fresh.other] = [fresh.line, old.line];
    for (const row of isSplit ? pairs : [...removed, ...added].map((cell) => [cell])) rows.push(row);
    [removed, added] = [[], []];
  }

  for (const line of hunk) {
    if (line.kind === "removed") removed.push({ line, at: oldAt++ });
    else if (line.kind === "added") added.push({ line, at: newAt++ });
    else {
      endBlock();
      const cell = { line, at: newAt++ };
      oldAt++;
      rows.push(isSplit ? [cell, cell] : [cell]);
    }
  }
  endBlock();
  return rows;
}

/** Where the words are that a line does not share with its counterpart. */
function changedSpans({ line, other }: Cell): [start: number, end: number][] {
  if (!other || line.text.length + other.text.length > 2 * LONGEST_COMPARED) return [];
  const isOld = line.kind === "removed";
  const parts = diffWordsWithSpace(isOld ? line.text : other.text, isOld ? other.text : line.text);
  const shared =
    parts.filter(({ added, removed }) => !added && !removed).map(({ value }) => value.trim()).join("").length;
  if (shared < LEAST_SHARED * Math.min(line.text.trim().length, other.text.trim().length)) return [];
  const spans: [number, number][] = [];
  let position = 0;
  for (const { value, added, removed } of parts.filter((part) => isOld ? !part.added : !part.removed)) {
    if (added || removed) spans.push([position, position + value.length]);
    position += value.length;
  }
  return spans;
}

/** A line's coloured tokens, cut so that its changed words have the class `word` as well. */
export function withChangedWords(tokens: Token[], cell: Cell): Token[] {
  const spans = changedSpans(cell);
  let end = 0;
  return spans.length === 0 ? tokens : tokens.flatMap(([text, classes]) => {
    const start = end;
    end += text.length;
    const cuts = [start, ...spans.flat().filter((cut) => start < cut && cut < end), end];
    return cuts.slice(1).map((to, at): Token => {
      const isChanged = spans.some(([first, last]) => first <= cuts[at] && to <= last);
      return [text.slice(cuts[at] - start, to - start), isChanged ? `${classes} word` : classes];
    });
  });
}
