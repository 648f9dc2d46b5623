import { clip } from "./words.ts";
import { lowerBound } from "../languages/javascript/syntax/nodes.ts";

export const SNIPPET_LENGTH = 160;

/** Turns positions into lines as editors count them. The compiler also ends a line at U+2028, which they do not. */
export class Lines {
  #starts?: number[];

  constructor(readonly text: string) {}

  #lineStarts(): number[] {
    return this.#starts ??= [0, ...this.text.matchAll(/\r\n?|\n/g).map(({ index, 0: end }) => index + end.length)];
  }

  numberAt(position: number): number {
    return lowerBound(this.#lineStarts(), position + 1);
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
