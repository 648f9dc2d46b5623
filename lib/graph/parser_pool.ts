import type { Code, Syntax } from "../languages/language.ts";
import { scratchFolder } from "../repo/mod.ts";
import { messageOf } from "../text/words.ts";
import { inlineParser, type Parser, WorkerParser } from "./parser.ts";

/** Costs are counted in characters of source, and handling a file costs about as much as this many. */
const FILE_COST = 1000;
const BATCH_COST = 500_000;
/** Less work than this is done before another worker has loaded. */
const WORKER_COST = 4_000_000;
const MAX_PARSERS = 4;

/** Code that is still to be parsed. Its syntax is kept under `key`. */
export interface ParseJob {
  key: string;
  language: string;
  code: Code;
}

/** Each batch is of one language. */
function batchesOf(jobs: ParseJob[]): ParseJob[][] {
  const batches: ParseJob[][] = [];
  for (const ofLanguage of Map.groupBy(jobs, ({ language }) => language).values()) {
    let cost = Infinity;
    for (const job of ofLanguage) {
      if (cost > BATCH_COST) {
        batches.push([]);
        cost = 0;
      }
      batches[batches.length - 1].push(job);
      cost += job.code.text.length + FILE_COST;
    }
  }
  return batches;
}

/** Spreads parsing over as many threads as the work pays for, and keeps one ready for the next edit. */
export class ParserPool implements Disposable {
  readonly #parsers: Parser[];
  readonly #warm = new Set<string>();
  #disposed = false;

  /** With `mayBlock`, the calling thread is the first to parse. */
  constructor(private readonly mayBlock: boolean) {
    this.#parsers = [mayBlock ? inlineParser : new WorkerParser()];
  }

  /** Has the worker load a language's parser ahead of its first use. */
  warmUp(language: string): void {
    if (this.mayBlock || this.#warm.has(language)) return;
    this.#warm.add(language);
    this.#run(this.#parsers[0], language, []).catch(() => {/* The first real batch meets the same fault. */});
  }

  /** Tells `onResult` the syntax of each job. One call must end before the next starts. */
  async parse(jobs: ParseJob[], onResult: (key: string, syntax: Syntax) => void): Promise<void> {
    const batches = batchesOf(jobs);
    const wanted = Math.min(
      Math.ceil(batches.length * BATCH_COST / WORKER_COST),
      navigator.hardwareConcurrency,
      MAX_PARSERS,
    );
    while (this.#parsers.length < wanted) this.#parsers.push(new WorkerParser());
    const queue = batches.values();
    const outcomes = await Promise.allSettled(this.#parsers.map(async (parser) => {
      for (const batch of queue) {
        const run = (): Promise<Syntax[]> => this.#run(parser, batch[0].language, batch.map(({ code }) => code));
        // A second try gets a new worker, if the first one died.
        const results = await run().catch(run);
        batch.forEach(({ key }, index) => onResult(key, results[index]));
      }
    }));
    for (const parser of this.#parsers.splice(1)) parser[Symbol.dispose]();
    const failed = outcomes.find((outcome) => outcome.status === "rejected");
    if (failed) throw new Error(`Cannot read the repo's imports: ${messageOf(failed.reason)}`);
  }

  async #run(parser: Parser, language: string, codes: Code[]): Promise<Syntax[]> {
    if (this.#disposed) throw new Error("The scan was stopped");
    using folder = scratchFolder();
    return await parser.run({ language, codes, scratch: folder.path });
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    for (const parser of this.#parsers) parser[Symbol.dispose]();
  }
}
