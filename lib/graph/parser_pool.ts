import { messageOf } from "../text/words.ts";
import { scratchFolder } from "../repo/mod.ts";
import type { Head } from "../languages/javascript/extract/head.ts";
import type { Extracted } from "../languages/javascript/extract/import.ts";
import { inlineParser, type Parser, WorkerParser } from "./parser.ts";

/** Costs are counted in characters of source, and handling a file costs about as much as this many. */
const FILE_COST = 1000;
const BATCH_COST = 500_000;
/** Less work than this is done before another worker has loaded. */
const WORKER_COST = 2_000_000;
const MAX_PARSERS = 4;

type Batch = [key: string, head: Head][];

function batchesOf(heads: ReadonlyMap<string, Head>): Batch[] {
  const batches: Batch[] = [];
  let cost = Infinity;
  for (const [key, head] of heads) {
    if (cost > BATCH_COST) {
      batches.push([]);
      cost = 0;
    }
    batches[batches.length - 1].push([key, head]);
    cost += head.text.length + FILE_COST;
  }
  return batches;
}

/** Spreads parsing over as many threads as the work pays for, and keeps one ready for the next edit. */
export class Extractor implements Disposable {
  readonly #parsers: Parser[] = [];
  #disposed = false;

  /** With `mayBlock`, the calling thread is the first to parse. */
  constructor(private readonly mayBlock: boolean) {}

  /** Starts loading the parser ahead of its first use. */
  warmUp(): void {
    if (this.#parsers.length === 0 && !this.#disposed) {
      this.#parsers.push(this.mayBlock ? inlineParser() : new WorkerParser());
    }
  }

  /** Tells `onResult` the imports of each head. One call must end before the next starts. */
  async extract(heads: ReadonlyMap<string, Head>, onResult: (key: string, result: Extracted) => void): Promise<void> {
    if (heads.size === 0) return;
    const batches = batchesOf(heads);
    const wanted = Math.min(
      Math.ceil(batches.length * BATCH_COST / WORKER_COST),
      navigator.hardwareConcurrency,
      MAX_PARSERS,
    );
    this.#checkOpen();
    this.warmUp();
    while (this.#parsers.length < wanted) this.#parsers.push(new WorkerParser());
    const queue = batches.values();
    const outcomes = await Promise.allSettled(this.#parsers.map(async (parser) => {
      for (const batch of queue) {
        // A second try gets a new worker, if the first one died.
        const results = await this.#run(parser, batch).catch(() => this.#run(parser, batch));
        batch.forEach(([key], index) => onResult(key, results[index]));
      }
    }));
    for (const parser of this.#parsers.splice(1)) parser[Symbol.dispose]();
    const failed = outcomes.find((outcome) => outcome.status === "rejected");
    if (failed) throw new Error(`Cannot read the repo's imports: ${messageOf(failed.reason)}`);
  }

  async #run(parser: Parser, batch: Batch): Promise<Extracted[]> {
    this.#checkOpen();
    using folder = scratchFolder();
    return await parser.run({ folder: folder.path, heads: batch.map(([, head]) => head) });
  }

  #checkOpen(): void {
    if (this.#disposed) throw new Error("The scan was stopped");
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    for (const parser of this.#parsers.splice(0)) parser[Symbol.dispose]();
  }
}
