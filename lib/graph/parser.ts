import type { Head } from "../languages/javascript/extract/head.ts";
import type { Extracted } from "../languages/javascript/extract/import.ts";

export interface Job {
  /** An empty scratch folder. It belongs to the caller, who outlives a worker that dies. */
  folder: string;
  heads: Head[];
}

/** What a worker answers: the results, or an error's message. */
export type Outcome = Extracted[] | string;

/** A place where dependency-cruiser runs, one job at a time. */
export interface Parser extends Disposable {
  run(job: Job): Promise<Extracted[]>;
}

/** Parses on the calling thread, which starts sooner than a worker and blocks everything else. */
export function inlineParser(): Parser {
  return {
    run: async ({ folder, heads }) =>
      (await import("../languages/javascript/extract/cruise.ts")).cruiseHeads(folder, heads),
    [Symbol.dispose](): void {},
  };
}

/** Parses in a worker, which starts loading at once. If the worker dies, its job fails and the next gets a new one. */
export class WorkerParser implements Parser {
  #worker?: Worker = this.#start();
  #job?: PromiseWithResolvers<Extracted[]>;

  run(job: Job): Promise<Extracted[]> {
    this.#job = Promise.withResolvers();
    (this.#worker ??= this.#start()).postMessage(job);
    return this.#job.promise;
  }

  #start(): Worker {
    const worker = new Worker(new URL("./parser_worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Outcome>): void => {
      if (typeof data === "string") this.#job?.reject(new Error(data));
      else this.#job?.resolve(data);
    };
    worker.onerror = (event): void => {
      // Left alone, a worker's error ends the process.
      event.preventDefault();
      this.#stop(`the parser stopped (${event.message})`);
    };
    return worker;
  }

  #stop(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#job?.reject(new Error(reason));
  }

  [Symbol.dispose](): void {
    this.#stop("the scan was stopped");
  }
}
