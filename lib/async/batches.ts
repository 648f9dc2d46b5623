import { setImmediate } from "node:timers/promises";

/** Files are read, and asked of a compiler, this many at a time, which bounds open files and message sizes. */
const BATCH = 128;
const SLICE_MS = 10;

/** Maps in batches; the work of one batch runs together. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += BATCH) results.push(...await work(items.slice(at, at + BATCH)));
  return results;
}

/** Calls `visit` for each item, and lets the event loop run now and then so that the server keeps answering. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let [visited, due] = [0, performance.now() + SLICE_MS];
  for (const item of items) {
    visit(item);
    visited++;
    if (visited % 16 !== 0 || performance.now() < due) continue;
    await setImmediate();
    due = performance.now() + SLICE_MS;
  }
}
