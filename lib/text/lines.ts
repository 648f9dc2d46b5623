import { clip } from "./words.ts";

export const SNIPPET_LENGTH = 160;

/** Turns positions into lines as editors count them. The compiler also ends a line at U+2028, which they do not. */
export class Lines {
  #starts?: number[];

  constructor(readonly text: string) {}

  #lineStarts(): number[] {
    if (this.#starts) return this.#starts;
    const lineEnd = /\r\n?|\n/g;
    this.#starts = [0];
    while (lineEnd.test(this.text)) this.#starts.push(lineEnd.lastIndex);
    return this.#starts;
  }

  numberAt(position: number): number {
    return lowerBound(this.#lineStarts(), position + 1);
  }

  /** The first and last line of a stretch of text that stops before `end`. */
  rangeOf({ start, end }: { start: number; end: number }): { line: number; endLine: number } {
    return { line: this.numberAt(start), endLine: this.numberAt(end - 1) };
  }

  startOf(line: number): number {
    return this.#lineStarts()[line - 1] ?? 0;
  }

  placeOfLine(line: number): { line: number; snippet: string } {
    return this.place(this.startOf(line));
  }

  /** The line's number, and its text or, of a long line, the part around the position. */
  place(position: number): { line: number; snippet: string } {
    const line = this.numberAt(position);
    const [start, end = this.text.length] = this.#lineStarts().slice(line - 1, line + 1);
    const from = position - start > SNIPPET_LENGTH * 0.75 ? position - SNIPPET_LENGTH / 2 : start;
    const part = this.text.slice(from, Math.min(end, from + 2 * SNIPPET_LENGTH)).replace(/[\p{Cc}\u2028\u2029]/gu, " ")
      .trim().toWellFormed();
    return { line, snippet: clip(from > start ? `…${part}` : part, SNIPPET_LENGTH) };
  }
}

/** A text's lines, whatever ends them. A final line break starts no further line. */
export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/);
  if (lines.length > 1 && lines.at(-1) === "") lines.pop();
  return lines;
}

/** The first index of a sorted list whose value is at least `least`. */
export function lowerBound<Item extends number | string>(sorted: readonly Item[], least: Item): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

const WORD_CHARACTER = /[\p{ID_Continue}$]/u;

/** Where a word stands in a text, other than as a part of a longer one. The search goes only as far as it is asked. */
export function* findWord(text: string, word: string): Generator<number> {
  for (let at = word ? text.indexOf(word) : -1; at >= 0; at = text.indexOf(word, at + word.length)) {
    if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + word.length))) yield at;
  }
}

export function wordPositions(text: string, word: string): number[] {
  return [...findWord(text, word)];
}

export function hasWord(text: string, word: string): boolean {
  return !findWord(text, word).next().done;
}

/** Whether a sticky pattern matches at a position. */
export function matchesAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position;
  return pattern.test(text);
}

/** Spaces in place of a text, with its line breaks, so that what follows keeps its position. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, ({ length }) => " ".repeat(length));
}

/** Whether a text of some length has so few lines that a tool must have written it. */
export function isMinified(length: number, lines: number): boolean {
  return length > 1000 * Math.max(lines, 5);
}
