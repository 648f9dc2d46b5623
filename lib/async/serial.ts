/** Runs tasks one after another, in the order in which they were given. */
export class Serial {
  #last: Promise<unknown> = Promise.resolve();

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {/* The task's caller gets the failure; the next task still runs. */});
    return result;
  }
}

/** Wraps a task so that calls made before a run starts share that run, and no two runs overlap. */
export function coalesce<Result>(task: () => Promise<Result>): () => Promise<Result> {
  const serial = new Serial();
  let waiting: Promise<Result> | undefined;
  return () => {
    waiting ??= serial.run(() => {
      waiting = undefined;
      return task();
    });
    return waiting;
  };
}

/**
 * Runs a task at the first call only. Until Deno has cached a library, each `import()` of it that is under way analyses
 * it anew, which for a batch of files takes gigabytes.
 */
export function once<Result>(task: () => Promise<Result>): () => Promise<Result> {
  let result: Promise<Result> | undefined;
  return () => {
    result ??= task();
    return result;
  };
}
