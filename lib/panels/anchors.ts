import { diffArrays } from "diff";
import type { Anchor } from "../protocol/panel.ts";

/** Positions in this file count from 0. Indentation is ignored, so that code wrapped in a block has only moved. */
export class SourceLines {
  readonly trimmed: string[];
  #places?: Map<string, number[]>;

  constructor(readonly lines: string[]) {
    this.trimmed = lines.map((line) => line.trim());
  }

  placesOf(line: string): number[] {
    this.#places ??= Map.groupBy(this.trimmed.keys(), (index) => this.trimmed[index]);
    return this.#places.get(line.trim()) ?? [];
  }

  holds(lines: string[], at: number): boolean {
    return lines.every((line, offset) => this.trimmed[at + offset] === line.trim());
  }

  /** Every position at which the lines stand together. */
  find(lines: string[]): number[] {
    const places = lines.map((line) => this.placesOf(line));
    const rarest = places.reduce((best, { length }, offset) => length < places[best].length ? offset : best, 0);
    return places[rarest].map((place) => place - rarest).filter((at) => this.holds(lines, at));
  }
}

const MOST_CONTEXT = 32;

/** Remembers lines, and where they have copies, as many neighbouring lines as tell them apart. */
export function captureAnchor(source: SourceLines, at: number, length: number): Anchor {
  const lines = source.lines.slice(at, at + length);
  const copies = source.find(lines).length;
  if (copies === 1) return { lines };
  for (let reach = 1;; reach *= 2) {
    const before = source.lines.slice(Math.max(0, at - reach), at);
    const after = source.lines.slice(at + length, at + length + reach);
    const distinct = source.find([...before, ...lines, ...after]).length === 1;
    if (distinct || reach >= MOST_CONTEXT) return { lines, copies, before, after };
  }
}

function best(places: number[], was: number, score: (at: number) => number): number | undefined {
  return places.map((at) => ({ at, score: score(at) }))
    .sort((a, b) => b.score - a.score || Math.abs(a.at - was) - Math.abs(b.at - was))[0]?.at;
}

/** How many of the remembered neighbours stand around a position. */
function contextScore(source: SourceLines, { lines, before = [], after = [] }: Anchor, at: number): number {
  return before.filter((line, offset) => source.holds([line], at - before.length + offset)).length +
    after.filter((line, offset) => source.holds([line], at + lines.length + offset)).length;
}

/** Where the remembered lines are now, or nothing if they changed. */
export function locateAnchor(source: SourceLines, anchor: Anchor, was: number): number | undefined {
  const { lines, copies = 1, before = [], after = [] } = anchor;
  const places = source.find(lines);
  const found = best(places, was, (at) => contextScore(source, anchor, at));
  if (found === undefined || places.length >= copies) return found;
  // A copy is gone. Unless this one has all its neighbours, the one that is gone may be ours.
  return contextScore(source, anchor, found) === before.length + after.length ? found : undefined;
}

/** The place that changed lines most likely became, and how they differ. */
export function traceChange(
  source: SourceLines,
  anchor: Anchor,
  was: number,
): { at: number; length: number; diff: string[] } {
  const { lines, before = [], after = [] } = anchor;
  // Each surviving line votes for where the range starts; a common line's vote counts for less.
  const votes = new Map<number, number>();
  for (const [offset, line] of [...before, ...lines, ...after].entries()) {
    const places = source.placesOf(line);
    if (!/\w/.test(line) || places.length > 20) continue;
    for (const place of places) {
      const start = place - offset + before.length;
      votes.set(start, (votes.get(start) ?? 0) + 1 / places.length);
    }
  }
  const centre = best([...votes.keys()], was, (at) => votes.get(at) ?? 0) ?? was;
  // Lines added or removed inside the range shift its ends, so each end is looked for near where it should be.
  const near = (line: string, expected: number): number =>
    best(source.placesOf(line).filter((at) => Math.abs(at - expected) < lines.length), expected, () => 0) ?? expected;
  const clamp = (at: number, least: number): number => Math.max(least, Math.min(at, source.lines.length - 1));
  const at = clamp(near(lines[0], centre), 0);
  const end = clamp(near(lines[lines.length - 1], centre + lines.length - 1), at);
  const now = source.lines.slice(at, end + 1);
  const parts = diffArrays(lines, now, { comparator: (a, b) => a.trim() === b.trim(), maxEditLength: 1000 }) ??
    [{ value: lines, removed: true, added: false }, { value: now, removed: false, added: true }];
  const diff = parts.flatMap(({ value, added, removed }) =>
    value.map((line) => `${added ? "+" : removed ? "-" : " "}${line}`)
  );
  return { at, length: now.length, diff };
}
