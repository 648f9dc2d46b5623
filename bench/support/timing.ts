export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** How many milliseconds some work takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * The median of what each contender measures. They take turns, so that a busy moment costs them alike, and a first round
 * that fills the system's caches is not counted.
 */
export async function sideBySide(rounds: number, contenders: (() => Promise<number>)[]): Promise<number[]> {
  const samples = contenders.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, measure] of contenders.entries()) samples[index].push(await measure());
  }
  return samples.map((all) => median(all.slice(1)));
}

/** A file changed within the last two seconds is read again, however warm the cache. */
export const SETTLE_MS = 2100;
