import { Lines, lowerBound } from "../../../text/lines.ts";

/** What generated code calls with a component that the markup uses as a tag. */
export const RENDER = "$render";

export function isIdentifier(text: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(text);
}

/**
 * Code that stands for a file's markup. It goes after the file's own text, so that positions in scripts stay as they
 * are, and it remembers which of its parts quote the file.
 */
export class Generated {
  text = "";
  readonly #starts: number[] = [];
  readonly #quotes: { from: number; length: number }[] = [];

  /** `offset` is where this code starts, which is before the file's end if the blanks after its scripts are left out. */
  constructor(readonly source: string, readonly offset: number = source.length) {}

  /** Adds code that is nowhere in the file. */
  write(text: string): this {
    this.text += text;
    return this;
  }

  /** Adds code that stands for what is at a position of the file. */
  quote(text: string, from: number): this {
    this.#starts.push(this.offset + this.text.length);
    this.#quotes.push({ from, length: text.length });
    return this.write(text);
  }

  copy(start: number, end: number): this {
    return this.quote(this.source.slice(start, end), start);
  }

  append(other: Generated): this {
    for (const start of other.#starts) this.#starts.push(this.text.length + start);
    for (const quote of other.#quotes) this.#quotes.push(quote);
    return this.write(other.text);
  }

  /** Adds the use of a component as a tag. */
  render(name: string, from: number): this {
    return this.write(`${RENDER}(`).quote(name, from).write(")");
  }

  /** The position in the file for one in its scripts or in this code. */
  originOf(position: number): number {
    if (position <= this.offset) return position;
    const at = lowerBound(this.#starts, position + 1) - 1;
    if (at < 0) return 0;
    const { from, length } = this.#quotes[at];
    return Math.min(from + Math.min(position - this.#starts[at], length), this.source.length);
  }

  /** Whether the code at a position stands for nothing in the file. */
  isGlue(position: number): boolean {
    if (position < this.offset) return false;
    const at = lowerBound(this.#starts, position + 1) - 1;
    return at < 0 || position >= this.#starts[at] + this.#quotes[at].length;
  }
}

/** A file's lines, for positions in its scripts and in the code that was generated for it. */
export class OriginalLines {
  readonly #lines: Lines;

  constructor(private readonly generated: Generated) {
    this.#lines = new Lines(generated.source);
  }

  numberAt(position: number): number {
    return this.#lines.numberAt(this.generated.originOf(position));
  }

  place(position: number): { line: number; snippet: string } {
    return this.#lines.place(this.generated.originOf(position));
  }
}
