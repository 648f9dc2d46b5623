import { setTimeout } from "node:timers/promises";
import { isStopped, WorkerThread } from "../async/worker_thread.ts";
import type { Code, Syntax } from "../languages/language.ts";
import { languageWithId } from "../languages/mod.ts";

export interface Batch {
  language: string;
  codes: Code[];
}

export async function parseBatch({ language, codes }: Batch): Promise<Syntax[]> {
  return await (await languageWithId(language).imports()).parse(codes);
}

/** A place where files are parsed, one batch at a time. */
export interface Parser extends Disposable {
  run(batch: Batch): Promise<Syntax[]>;
}

/** Parses on the calling thread, which starts sooner than a worker. Between batches, it hears from the workers. */
export const inlineParser: Parser = {
  async run(batch: Batch): Promise<Syntax[]> {
    const syntax = await parseBatch(batch);
    // After `setImmediate`, Deno may go on for many turns without looking for a worker's message.
    await setTimeout(0);
    return syntax;
  },
  [Symbol.dispose](): void {},
};

/** Parses in a worker. If the worker dies, its batch fails and the next gets a new one. */
export class WorkerParser implements Parser {
  #thread?: WorkerThread<typeof parseBatch>;
  #disposed = false;

  run(batch: Batch): Promise<Syntax[]> {
    if (this.#disposed) return Promise.reject(new Error("The scan was stopped"));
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
