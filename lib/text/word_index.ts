import { wordPositions } from "./lines.ts";

/** To build the index costs about as much as this many searches without it. */
const SEARCHES_BEFORE_INDEX = 24;
const WORD = /[A-Za-z]\w*/g;

/** Finds the files that have a word. One question asks for a few words, and a walk over callers for thousands. */
export class WordIndex {
  readonly #answers = new Map<string, string[]>();
  #index?: Map<string, string[]>;

  constructor(private readonly files: ReadonlyMap<string, { text: string }>) {}

  pathsWith(word: string): string[] {
    const hasWord = (path: string): boolean => wordPositions(this.files.get(path)?.text ?? "", word).length > 0;
    return this.#answers.getOrInsertComputed(word, () => this.#candidates(word).filter(hasWord));
  }

  #candidates(word: string): string[] {
    const [part] = word.match(WORD) ?? [];
    if (!part || this.#answers.size < SEARCHES_BEFORE_INDEX) return [...this.files.keys()];
    this.#index ??= this.#build();
    return this.#index.get(part) ?? [];
  }

  #build(): Map<string, string[]> {
    const index = new Map<string, string[]>();
    for (const [path, { text }] of this.files) {
      for (const word of text.match(WORD) ?? []) {
        const paths = index.get(word);
        if (!paths) index.set(word, [path]);
        else if (paths.at(-1) !== path) paths.push(path);
      }
    }
    return index;
  }
}
