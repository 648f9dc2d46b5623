import { setImmediate } from "node:timers/promises";

/** A compiler is asked about this many files at a time, which bounds the memory that its answers take. */
const BATCH = 16;
const SLICE_MS = 10;

/** Maps in batches, two at a time, so that one is read here while a compiler works on the other. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const batches: Result[][] = [];
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next * BATCH < items.length) {
      const at = next;
      next++;
      batches[at] = await Promise.all(items.slice(at * BATCH, (at + 1) * BATCH).map((item) => work(item)));
    }
  };
  await Promise.all([lane(), items.length > BATCH && setImmediate().then(lane)]);
  return batches.flat();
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
