import { isStopped, WorkerThread } from "../async/worker_thread.ts";
import type { Code, Syntax } from "../languages/language.ts";
import { languageWithId } from "../languages/mod.ts";
import { Serial } from "../async/serial.ts";

export interface Batch {
  language: string;
  codes: Code[];
  /** An empty folder. It belongs to the caller, who outlives a worker that dies. */
  scratch: string;
}

export async function parseBatch({ language, codes, scratch }: Batch): Promise<Syntax[]> {
  return await (await languageWithId(language).imports()).parse(codes, scratch);
}

/** A place where files are parsed, one batch at a time. */
export interface Parser extends Disposable {
  run(batch: Batch): Promise<Syntax[]>;
}

/** Parses on the calling thread, which starts sooner than a worker and blocks everything else. */
export const inlineParser: Parser = { run: parseBatch, [Symbol.dispose](): void {} };

/** Parses in a worker. If the worker dies, its batch fails and the next gets a new one. */
export class WorkerParser implements Parser {
  #thread?: WorkerThread<typeof parseBatch>;
  /** Deno can panic when two batches load a parser's modules at once. */
  readonly #turns = new Serial();
  #disposed = false;

  run(batch: Batch): Promise<Syntax[]> {
    return this.#turns.run(() => this.#run(batch));
  }

  #run(batch: Batch): Promise<Syntax[]> {
    if (this.#disposed) throw new Error("The scan was stopped");
    if (this.#thread?.isStopped !== false) {
      this.#thread = new WorkerThread(new URL("./parser_worker.ts", import.meta.url));
    }
    return this.#thread.call((parse) => parse(batch)).catch((error) => {
      throw isStopped(error) ? new Error(`the parser stopped (${error.message})`) : error;
    });
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#thread?.[Symbol.dispose]();
  }
}
