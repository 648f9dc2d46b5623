import { findWord } from "./lines.ts";

/** Texts that have been searched this often will be again. To index them costs some ten searches. */
const SEARCHES_BEFORE_INDEX = 4;
/** With fewer, a large file is in most buckets, and is searched in vain for most words. */
const BUCKETS = 1 << 19;

interface Source {
  text: string;
}

/** For each bucket, the numbers of the files that have a word in it: those in `files` from its start to the next one's. */
interface Postings {
  starts: Uint32Array;
  files: Uint32Array;
}

/** A source that an edit left alone is not read again for the next index. */
const knownBuckets = new WeakMap<Source, Uint32Array>();

/** Gives the bucket of each run of ASCII letters and digits, by its hash. */
function visitBuckets(text: string, visit: (bucket: number) => void): void {
  let hash = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    const letter = code | 32;
    if ((letter >= 97 && letter <= 122) || (code >= 48 && code <= 57)) hash = Math.imul(hash + code, 16777619) | 1;
    else if (hash !== 0) {
      visit((hash >>> 8) % BUCKETS);
      hash = 0;
    }
  }
}

function postingsOf(sources: Source[]): Postings {
  const lastSeenIn = new Int32Array(BUCKETS).fill(-1);
  const bucketsOf = sources.map((source, file) =>
    knownBuckets.getOrInsertComputed(source, ({ text }) => {
      const buckets: number[] = [];
      visitBuckets(text, (bucket) => {
        if (lastSeenIn[bucket] !== file) buckets.push(bucket);
        lastSeenIn[bucket] = file;
      });
      return new Uint32Array(buckets);
    })
  );
  const starts = new Uint32Array(BUCKETS + 1);
  for (const buckets of bucketsOf) for (const bucket of buckets) starts[bucket + 1]++;
  for (let bucket = 1; bucket <= BUCKETS; bucket++) starts[bucket] += starts[bucket - 1];
  const [files, next] = [new Uint32Array(starts[BUCKETS]), starts.slice()];
  bucketsOf.forEach((buckets, file) => {
    for (const bucket of buckets) {
      files[next[bucket]] = file;
      next[bucket]++;
    }
  });
  return { starts, files };
}

/** Finds the files that have a word. One question asks for a few words, and a walk over callers for thousands. */
export class WordIndex {
  readonly #files: [path: string, source: Source][];
  readonly #answers = new Map<string, string[]>();
  #postings?: Postings;

  /** `counts` may rule out some of a word's positions. */
  constructor(
    files: Iterable<[path: string, source: Source]>,
    private readonly counts: (text: string, position: number) => boolean = () => true,
  ) {
    this.#files = [...files];
  }

  pathsWith(word: string): string[] {
    return this.#answers.getOrInsertComputed(
      word,
      () => this.#candidates(word).filter(([, source]) => this.has(source, word)).map(([path]) => path),
    );
  }

  has({ text }: Source, word: string): boolean {
    return findWord(text, word).some((position) => this.counts(text, position));
  }

  /** Done by itself after some searches. An owner that has time to spare may do it sooner. */
  index(): Postings {
    this.#postings ??= postingsOf(this.#files.map(([, source]) => source));
    return this.#postings;
  }

  #candidates(word: string): [path: string, source: Source][] {
    if (!this.#postings && this.#answers.size < SEARCHES_BEFORE_INDEX) return this.#files;
    const { starts, files } = this.index();
    const lists: Uint32Array[] = [];
    visitBuckets(word, (bucket) => lists.push(files.subarray(starts[bucket], starts[bucket + 1])));
    const [shortest] = lists.sort((a, b) => a.length - b.length);
    return shortest ? Array.from(shortest, (file) => this.#files[file]) : this.#files;
  }
}
