// Its main file is CommonJS, whose loader takes each thread a while to start.
// @ts-types="comlink"
import { type Endpoint, expose, type Remote, wrap } from "comlink/dist/esm/comlink.mjs";

/** A worker, or a process that it needs, has died. Errors cross threads by name, so the name is what counts. */
export class Stopped extends Error {
  override name = "Stopped";
}

export function isStopped(error: unknown): error is Error {
  return error instanceof Error && error.name === "Stopped";
}

/** Fails the work that waits for a worker or a process, once that has stopped and so will never answer. */
export class StopSignal {
  readonly #waiting = new Set<(reason: Stopped) => void>();
  #stopped?: Stopped;

  get isStopped(): boolean {
    return this.#stopped !== undefined;
  }

  get hasWork(): boolean {
    return this.#waiting.size > 0;
  }

  async guard<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#stopped) throw this.#stopped;
    const { promise: stop, reject } = Promise.withResolvers<never>();
    this.#waiting.add(reject);
    try {
      return await Promise.race([work(), stop]);
    } finally {
      this.#waiting.delete(reject);
    }
  }

  /** The first reason stays. */
  stop(reason: string): void {
    this.#stopped ??= new Stopped(reason);
    for (const reject of this.#waiting) reject(this.#stopped);
  }
}

/** The explorer runs all day beside an editor, so a worker that is not called for this long gives its memory back. */
const IDLE_MS = 240_000;

/** A worker that is called like an object. Once it has stopped, every call fails and the owner makes a new one. */
export class WorkerThread<Api> implements Disposable {
  readonly #worker: Worker;
  readonly #api: Remote<Api>;
  readonly #signal = new StopSignal();
  #idleTimer?: ReturnType<typeof setTimeout>;

  /** `host` is what the worker may call in turn. */
  constructor(url: URL, host?: unknown, private readonly idleMs: number = IDLE_MS) {
    this.#worker = new Worker(url, { type: "module" });
    this.#api = wrap<Api>(this.#worker);
    if (host) expose(host, this.#worker);
    this.#worker.addEventListener("error", (event) => {
      // Left alone, a worker's error ends the process.
      event.preventDefault();
      this.stop(event.message);
    });
  }

  get isStopped(): boolean {
    return this.#signal.isStopped;
  }

  async call<Result>(work: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    clearTimeout(this.#idleTimer);
    try {
      return await this.#signal.guard(() => work(this.#api));
    } catch (error) {
      if (isStopped(error)) this.stop(error.message);
      throw error;
    } finally {
      if (!this.#signal.hasWork && !this.isStopped) {
        // Calls that end together each get here.
        clearTimeout(this.#idleTimer);
        this.#idleTimer = setTimeout(() => this.stop("it was idle"), this.idleMs);
      }
    }
  }

  stop(reason: string): void {
    this.#signal.stop(reason);
    clearTimeout(this.#idleTimer);
    this.#worker.terminate();
  }

  [Symbol.dispose](): void {
    this.stop("the explorer is closing");
  }
}

/** In a worker, serves an object to its `WorkerThread`. Nothing may be awaited first, or early calls are lost. */
export function serveWorker<Host>(build: (host: Remote<Host>) => unknown): void {
  // The DOM's types give `self` the `postMessage` of a window, which takes an origin.
  const port: Endpoint = {
    postMessage: (message) => self.postMessage(message),
    addEventListener: self.addEventListener.bind(self),
    removeEventListener: self.removeEventListener.bind(self),
  };
  expose(build(wrap<Host>(port)));
}
