import { expose, type Remote, wrap } from "comlink";
import type { Engine } from "../symbols/engine.ts";
import type { ReadScripts } from "../languages/workspace.ts";

/** A question that takes longer has met a compiler that hangs, which would hold up every later one. */
const MOST_MINUTES = 3;

/** The worker or its compiler has died, and the thread is of no more use. */
export class Stopped extends Error {}

/** The engine in a worker of its own, so that a long query does not hold up the server. */
export class EngineThread implements Disposable {
  readonly #worker = new Worker(new URL("../symbols/engine_worker.ts", import.meta.url), { type: "module" });
  readonly #engine = wrap<Engine>(this.#worker);
  readonly #pending = new Set<(reason: Stopped) => void>();
  #stopped?: Stopped;

  constructor(read: ReadScripts) {
    expose(read, this.#worker);
    this.#worker.addEventListener("error", (event) => {
      event.preventDefault();
      this.#stop(event.message);
    });
  }

  get isStopped(): boolean {
    return this.#stopped !== undefined;
  }

  async ask<Result>(question: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    if (this.#stopped) throw this.#stopped;
    const { promise: stop, reject } = Promise.withResolvers<never>();
    this.#pending.add(reject);
    const deadline = setTimeout(() => {
      reject(new Error(`Cannot answer: the compiler took more than ${MOST_MINUTES} minutes`));
      this.#stop("the compiler hung");
    }, MOST_MINUTES * 60_000);
    try {
      return await Promise.race([question(this.#engine), stop]);
    } catch (error) {
      if (error instanceof Error && error.name === "CompilerStopped") throw this.#stop(error.message);
      throw error;
    } finally {
      clearTimeout(deadline);
      this.#pending.delete(reject);
    }
  }

  [Symbol.dispose](): void {
    this.#stop("the explorer is closing");
  }

  #stop(reason: string): Stopped {
    this.#stopped ??= new Stopped(`Cannot answer: ${reason}`);
    this.#worker.terminate();
    for (const reject of this.#pending) reject(this.#stopped);
    return this.#stopped;
  }
}
