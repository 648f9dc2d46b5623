import type { Code, Syntax } from "../languages/language.ts";
import { messageOf } from "../text/words.ts";
import { inlineParser, type Parser, WorkerParser } from "./parser.ts";

/** Costs are counted in characters of source, and handling a file costs about as much as this many. */
const FILE_COST = 500;
const BATCH_COST = 100_000;
/** Fewer batches than this are done before another parser has loaded. */
const BATCHES_PER_START = 12;
/** The same, where only the number of files is known. */
const FILES_PER_START = 400;
const MAX_WORKERS = 4;

/** Code that is still to be parsed. Its syntax is kept under `key`. */
export interface ParseJob {
  key: string;
  language: string;
  code: Code;
}

/** A worker takes two batches at a time, so that it does not wait for this thread to hand it the next. */
function turnsOf(worker: Parser): Parser[] {
  return [worker, worker];
}

/** Spreads parsing over as many threads as the work pays for, and keeps one ready for the next edit. */
export class ParserPool implements Disposable {
  readonly #workers: WorkerParser[] = [];
  readonly #warm = new Set<string>();
  #disposed = false;

  /** With `mayBlock`, the calling thread parses too, and alone if there is little to do. */
  constructor(private readonly mayBlock: boolean) {
    if (!mayBlock) this.#addWorker();
  }

  /** Has a worker load a language's parser ahead of its first use, for so many files. */
  warmUp(language: string, files: number): void {
    if (this.#warm.has(language) || this.#disposed || (this.mayBlock && files < FILES_PER_START)) return;
    this.#warm.add(language);
    const worker = this.#workers[0] ?? this.#addWorker();
    worker.run({ language, codes: [] }).catch(() => {/* The first real batch meets the same fault. */});
  }

  /**
   * Parses the jobs that `collect` adds, starting while it still looks for more, and tells `onResult` the syntax of
   * each. One call must end before the next starts.
   */
  async parse(
    collect: (add: (job: ParseJob) => void) => Promise<void>,
    onResult: (key: string, syntax: Syntax) => void,
  ): Promise<void> {
    const filling = new Map<string, { jobs: ParseJob[]; cost: number }>();
    const waiting: ParseJob[][] = [];
    const idle = this.#workers.flatMap(turnsOf);
    const [working, failures]: [Promise<void>[], unknown[]] = [[], []];

    const work = async (parser: Parser): Promise<void> => {
      for (let batch = waiting.shift(); batch && !this.#disposed; batch = waiting.shift()) {
        const request = { language: batch[0].language, codes: batch.map(({ code }) => code) };
        // A second try gets a new worker, if the first one died.
        const results = await parser.run(request).catch(() => parser.run(request));
        batch.forEach(({ key }, index) => onResult(key, results[index]));
      }
      idle.push(parser);
    };
    const start = (parser: Parser): void => void working.push(work(parser).catch((error) => void failures.push(error)));
    const send = (batch: ParseJob[]): void => {
      waiting.push(batch);
      if (this.#paysToAdd(waiting.length)) idle.push(...turnsOf(this.#addWorker()));
      for (const parser of idle.splice(0, waiting.length)) start(parser);
    };

    await collect((job) => {
      const batch = filling.getOrInsert(job.language, { jobs: [], cost: 0 });
      batch.jobs.push(job);
      batch.cost += job.code.text.length + FILE_COST;
      if (batch.cost < BATCH_COST) return;
      filling.delete(job.language);
      send(batch.jobs);
    }).catch((error) => failures.push(error));
    for (const { jobs } of filling.values()) send(jobs);
    if (this.mayBlock && (this.#workers.length === 0 || waiting.length > BATCHES_PER_START)) {
      start(inlineParser);
    }
    await Promise.all(working);
    for (const worker of this.#workers.splice(this.mayBlock ? 0 : 1)) worker[Symbol.dispose]();
    if (this.#disposed) throw new Error("The scan was stopped");
    if (failures.length > 0) throw new Error(`Cannot read the repo's imports: ${messageOf(failures[0])}`);
  }

  /** A calling thread that may block takes one core. */
  #paysToAdd(waiting: number): boolean {
    const most = Math.min(navigator.hardwareConcurrency - Number(this.mayBlock), MAX_WORKERS);
    return !this.#disposed && this.#workers.length < most && waiting > BATCHES_PER_START * (this.#workers.length + 1);
  }

  #addWorker(): WorkerParser {
    const worker = new WorkerParser();
    this.#workers.push(worker);
    return worker;
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    for (const worker of this.#workers) worker[Symbol.dispose]();
  }
}
