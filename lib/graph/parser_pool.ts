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

/** Code that is still to be parsed. */
interface Job {
  code: Code;
  done(syntax: Syntax): void;
}

interface JobBatch {
  language: string;
  jobs: Job[];
  cost: number;
}

/** Spreads parsing over as many threads as the work pays for, and keeps one ready for the next edit. One scan at a time. */
export class ParserPool implements Disposable {
  readonly #workers: WorkerParser[] = [];
  /** For each language, the batch that is not full yet. */
  readonly #filling = new Map<string, JobBatch>();
  readonly #waiting: JobBatch[] = [];
  #idle: Parser[] = [];
  readonly #working: Promise<void>[] = [];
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

  /** Parsing starts as soon as a batch is full. */
  add(language: string, job: Job): void {
    const batch = this.#filling.getOrInsert(language, { language, jobs: [], cost: 0 });
    batch.jobs.push(job);
    batch.cost += job.code.text.length + FILE_COST;
    if (batch.cost >= BATCH_COST) this.#send(batch);
  }

  /** Waits until every job is done, and then ends the spare workers. */
  async finish(): Promise<void> {
    for (const batch of this.#filling.values()) this.#send(batch);
    if (this.mayBlock && (this.#workers.length === 0 || this.#waiting.length > BATCHES_PER_START)) {
      this.#start(inlineParser);
    }
    const failure = (await Promise.allSettled(this.#working.splice(0))).find((result) => result.status === "rejected");
    this.#waiting.length = 0;
    for (const worker of this.#workers.splice(this.mayBlock ? 0 : 1)) worker[Symbol.dispose]();
    this.#idle = [...this.#workers, ...this.#workers];
    if (this.#disposed) throw new Error("The scan was stopped");
    if (failure) throw new Error(`Cannot read the repo's imports: ${messageOf(failure.reason)}`);
  }

  #send(batch: JobBatch): void {
    this.#filling.delete(batch.language);
    const waiting = this.#waiting.push(batch);
    // A calling thread that may block takes one core.
    const most = Math.min(navigator.hardwareConcurrency - Number(this.mayBlock), MAX_WORKERS);
    const workers = this.#workers.length;
    if (!this.#disposed && workers < most && waiting > BATCHES_PER_START * (workers + 1)) this.#addWorker();
    for (const parser of this.#idle.splice(0, waiting)) this.#start(parser);
  }

  #start(parser: Parser): void {
    const work = this.#work(parser);
    work.catch(() => {/* `finish` tells of it. */});
    this.#working.push(work);
  }

  async #work(parser: Parser): Promise<void> {
    for (let batch = this.#waiting.shift(); batch && !this.#disposed; batch = this.#waiting.shift()) {
      const request = { language: batch.language, codes: batch.jobs.map(({ code }) => code) };
      // A second try gets a new worker, if the first one died.
      const results = await parser.run(request).catch(() => parser.run(request));
      batch.jobs.forEach(({ done }, index) => done(results[index]));
    }
    this.#idle.push(parser);
  }

  #addWorker(): WorkerParser {
    const worker = new WorkerParser();
    this.#workers.push(worker);
    // It takes two batches at a time, so that it does not wait for this thread to hand it the next.
    this.#idle.push(worker, worker);
    return worker;
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    for (const worker of this.#workers) worker[Symbol.dispose]();
  }
}
