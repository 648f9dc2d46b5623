import { wordPositions } from "./lines.ts";

/** A text that has been searched this often will be again, and gets a filter. That costs some ten searches. */
const SEARCHES_BEFORE_FILTER = 3;
const CHARACTERS_PER_BIT = 2;

const searches = new WeakMap<{ text: string }, number | Uint8Array>();

/** Gives a hash of each run of ASCII letters and digits. */
function hashRuns(text: string, visit: (hash: number) => void): void {
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = text.charCodeAt(at);
    const letter = code | 32;
    if ((letter >= 97 && letter <= 122) || (code >= 48 && code <= 57)) hash = Math.imul(hash + code, 16777619) | 1;
    else if (hash !== 0) {
      visit(hash >>> 8);
      hash = 0;
    }
  }
}

/** A Bloom filter of the text's words. */
function filterOf(text: string): Uint8Array {
  const filter = new Uint8Array(8 + Math.ceil(text.length / CHARACTERS_PER_BIT / 8));
  hashRuns(text, (hash) => {
    filter[(hash >>> 3) % filter.length] |= 1 << (hash & 7);
  });
  return filter;
}

/** Finds where a word stands in a text. A walk over callers asks this of every file for thousands of words. */
export function wordSearch(word: string): (source: { text: string }) => number[] {
  const hashes: number[] = [];
  hashRuns(word, (hash) => hashes.push(hash));
  return (source) => {
    const known = searches.get(source) ?? 0;
    if (typeof known === "number") {
      searches.set(source, known < SEARCHES_BEFORE_FILTER ? known + 1 : filterOf(source.text));
    } else if (!hashes.every((hash) => known[(hash >>> 3) % known.length] & (1 << (hash & 7)))) return [];
    return wordPositions(source.text, word);
  };
}
