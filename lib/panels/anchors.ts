import { crc32 } from "node:zlib";
import type { Anchor } from "../protocol/panel.ts";

/** How many neighbours are remembered on each side: more where the lines have copies. */
export const LEAST_CONTEXT = 4;
const MOST_CONTEXT = 32;
/** These stand for the line before a file's first, and the one after its last. */
const [TOP, BOTTOM] = ["^", "$"];

/** Short enough that many lines share it, so that a line cannot be recovered from a committed panel. */
export function hashLine(line: string): string {
  return (crc32(line.trim()) % 36 ** 4).toString(36);
}

/** Positions in this file count from 0. Indentation is ignored, so that code wrapped in a block has only moved. */
export class SourceLines {
  readonly trimmed: string[];
  #places?: Map<string, number[]>;
  #hashed?: SourceLines;

  constructor(readonly lines: string[]) {
    this.trimmed = lines.map((line) => line.trim());
  }

  /** The same file with a hash for each line. */
  get hashed(): SourceLines {
    this.#hashed ??= new SourceLines(this.lines.map(hashLine));
    return this.#hashed;
  }

  hashAt(at: number): string | undefined {
    return at === -1 ? TOP : at === this.lines.length ? BOTTOM : this.hashed.lines[at];
  }

  placesOf(line: string): number[] {
    this.#places ??= Map.groupBy(this.trimmed.keys(), (index) => this.trimmed[index]);
    return this.#places.get(line.trim()) ?? [];
  }

  /** Every position at which the lines stand together. */
  find(lines: string[]): number[] {
    const places = lines.map((line) => this.placesOf(line));
    const rarest = places.reduce((best, { length }, offset) => length < places[best].length ? offset : best, 0);
    return places[rarest].map((place) => place - rarest)
      .filter((at) => lines.every((line, offset) => this.trimmed[at + offset] === line.trim()));
  }
}

/** The anchor with hashes in place of the neighbouring lines that release 0.1.0 stored. */
export function withHashedNeighbours({ lines, copies, alone, above, below, before, after }: Anchor): Anchor {
  const hashes = (texts: string[] = []): string | undefined => texts.map(hashLine).join(" ") || undefined;
  return { lines, copies, alone, above: above ?? hashes(before), below: below ?? hashes(after) };
}

/** A remembered line's hash, and how far below the first cited line it stood. */
export type LineAt = [hash: string, offset: number];

export function neighboursOf(anchor: Anchor): { above: LineAt[]; below: LineAt[] } {
  const { above, below, lines } = withHashedNeighbours(anchor);
  return {
    above: above?.split(" ").map((hash, at, all) => [hash, at - all.length]) ?? [],
    below: below?.split(" ").map((hash, at) => [hash, lines.length + at]) ?? [],
  };
}

/** The share of the remembered neighbours that stand around a position. */
function contextShare(source: SourceLines, neighbours: LineAt[], at: number): number {
  const present = neighbours.filter(([hash, offset]) => source.hashAt(at + offset) === hash);
  return neighbours.length === 0 ? 1 : present.length / neighbours.length;
}

/** Remembers lines, with hashes of enough neighbours to tell them from their copies. */
export function captureAnchor(source: SourceLines, at: number, length: number): Anchor {
  const lines = source.lines.slice(at, at + length);
  const copies = source.find(lines);
  const hashesFrom = (first: number, count: number): string =>
    Array.from({ length: count }, (_, offset) => source.hashAt(first + offset)).filter(Boolean).join(" ");
  for (let reach = LEAST_CONTEXT;; reach *= 2) {
    const anchor = { lines, above: hashesFrom(at - reach, reach), below: hashesFrom(at + length, reach) };
    if (copies.length === 1) return anchor;
    const neighbours = Object.values(neighboursOf(anchor)).flat();
    const isDistinct = copies.every((copy) => copy === at || contextShare(source, neighbours, copy) < 1);
    if (isDistinct || reach >= MOST_CONTEXT) return { ...anchor, copies: copies.length };
  }
}

/** The place with the highest score, and of equal ones the nearest to `was`. */
export function best(places: number[], was: number, score: (at: number) => number): number | undefined {
  return places.map((at) => ({ at, score: score(at) }))
    .sort((a, b) => b.score - a.score || Math.abs(a.at - was) - Math.abs(b.at - was))[0]?.at;
}

/** Where the remembered lines are now, or nothing if they changed. */
export function locateAnchor(source: SourceLines, anchor: Anchor, was: number): number | undefined {
  const places = source.find(anchor.lines);
  const neighbours = Object.values(neighboursOf(anchor)).flat();
  const found = best(places, was, (at) => contextShare(source, neighbours, at));
  if (found === undefined || places.length >= (anchor.copies ?? 1)) return found;
  // A copy is gone. Unless this one has all its neighbours, the one that is gone may be ours.
  return contextShare(source, neighbours, found) === 1 ? found : undefined;
}
