import type { Parse } from "../../tree_sitter.ts";
import type { SourceFile } from "../../workspace.ts";
import { PythonFile } from "../syntax/file.ts";

/** How many characters of text have their trees kept. A tree takes about 30 times its text. */
export const MOST_CHARACTERS = 12_000_000;

/** The parsed files, which all versions of the repo share. */
export class Trees {
  #kept = new WeakMap<SourceFile, PythonFile>();
  /** Of all the trees that were kept, though an edit may have freed some. */
  #characters = 0;

  constructor(private readonly parse: Parse) {}

  get isFull(): boolean {
    return this.#characters > MOST_CHARACTERS;
  }

  /** A new tree is kept unless there are more than `most` characters already. */
  of(path: string, source: SourceFile, most = Infinity): PythonFile {
    const parsed = this.#kept.get(source) ?? new PythonFile(path, source.text, this.parse);
    if (this.#kept.has(source) || this.#characters > most) return parsed;
    this.#kept.set(source, parsed);
    this.#characters += source.text.length;
    return parsed;
  }

  clear(): void {
    [this.#kept, this.#characters] = [new WeakMap(), 0];
  }
}
