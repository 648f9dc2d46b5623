import { diffArrays } from "diff";
import type { Anchor } from "../protocol/panel.ts";
import { best, hashLine, LEAST_CONTEXT, type LineAt, locateAnchor, neighboursOf, type SourceLines } from "./anchors.ts";

/** A line with more copies than this says nothing about a position. */
const MOST_COPIES = 20;

export function hasWords(line: string): boolean {
  return /\w/.test(line);
}

/** Each remembered line that is still there votes for where the first cited line is. A common line's vote counts for less. */
function vote(
  source: SourceLines,
  remembered: LineAt[],
  was: number,
  weightOf = (_offset: number) => 1,
): number | undefined {
  const votes = new Map<number, number>();
  for (const [hash, offset] of remembered) {
    const edges = [-1, source.lines.length].filter((at) => source.hashAt(at) === hash);
    const places = [...edges, ...source.hashed.placesOf(hash).filter((at) => hasWords(source.lines[at]))];
    if (places.length > MOST_COPIES) continue;
    for (const place of places) {
      votes.set(place - offset, (votes.get(place - offset) ?? 0) + weightOf(offset) / places.length);
    }
  }
  return best([...votes.keys()], was, (at) => votes.get(at) ?? 0);
}

/** `end` is the position after the last line. */
interface Range {
  at: number;
  end: number;
}

export type FoundLines = Range & { isExact: boolean };

/** What now lies between the remembered neighbours, if both sides are found about where they should be. */
function rangeBetweenNeighbours(source: SourceLines, anchor: Anchor, was: number): Range | undefined {
  const { length } = anchor.lines;
  const { above, below } = neighboursOf(anchor);
  // A nearer neighbour has more weight.
  const at = vote(source, above, was, (offset) => 1 / -offset);
  const fromBelow = vote(source, below, at ?? was, (offset) => 1 / (offset - length + 1));
  if (at === undefined || fromBelow === undefined) return undefined;
  const end = fromBelow + length;
  if (end - at < -LEAST_CONTEXT || end - at > 2 * (length + LEAST_CONTEXT)) return undefined;
  // Lines that were added beside the cited ones are no part of them.
  const inside = (line: string): number[] => source.placesOf(line).filter((place) => place >= at && place < end);
  const first = inside(anchor.lines[0])[0] ?? at;
  const last = best(inside(anchor.lines[length - 1]).filter((place) => place > first), first + length - 1, () => 0);
  return { at: first, end: Math.max(first, last === undefined ? end : last + 1) };
}

/** Whether two texts have most of their words in common. */
export function resemble(a: string[], b: string[]): boolean {
  const [ours, theirs] = [a, b].map((lines) => new Set(lines.join("\n").match(/\w+/g)));
  return 4 * ours.intersection(theirs).size > ours.size + theirs.size;
}

/** The range that is most like the remembered lines, if it is like them at all. */
function similarRange(source: SourceLines, anchor: Anchor, was: number): Range | undefined {
  const { lines } = anchor;
  const own = lines.map((line, offset): LineAt => [hashLine(line), offset]);
  const centre = vote(source, [...own, ...Object.values(neighboursOf(anchor)).flat()], was) ?? was;
  // Lines added or removed inside the range shift its ends, so each end is looked for near where it should be.
  const near = (line: string, expected: number): number =>
    best(source.placesOf(line).filter((at) => Math.abs(at - expected) < lines.length), expected, () => 0) ?? expected;
  const clamp = (at: number, least: number): number => Math.max(least, Math.min(at, source.lines.length - 1));
  const at = clamp(near(lines[0], centre), 0);
  const end = clamp(near(lines[lines.length - 1], centre + lines.length - 1), at) + 1;
  return resemble(lines, source.lines.slice(at, end)) ? { at, end } : undefined;
}

/** What changed lines became. Nothing if they were deleted: whatever moved into their place is other code. */
export function traceChange(source: SourceLines, anchor: Anchor, was: number): Range | undefined {
  const range = rangeBetweenNeighbours(source, anchor, was) ?? similarRange(source, anchor, was);
  return range && source.lines.slice(range.at, range.end).some(hasWords) ? range : undefined;
}

/** Where remembered lines are now, or else what they became. */
export function findLines(source: SourceLines, anchor: Anchor, was: number): FoundLines | undefined {
  const at = locateAnchor(source, anchor, was);
  if (at !== undefined) return { at, end: at + anchor.lines.length, isExact: true };
  const range = traceChange(source, anchor, was);
  return range && { ...range, isExact: false };
}

/** The lines of both texts, each led by ` `, `-` or `+`. Indentation counts only with `exact`. */
export function diffLines(old: string[], now: string[], { exact = false } = {}): string[] {
  const comparator = (a: string, b: string): boolean => exact ? a === b : a.trim() === b.trim();
  const parts = diffArrays(old, now, { comparator, maxEditLength: 1000 }) ??
    [{ value: old, removed: true, added: false }, { value: now, removed: false, added: true }];
  return parts.flatMap(({ value, added, removed }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "}${line}`)
  );
}
