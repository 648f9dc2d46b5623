import { setTimeout } from "node:timers/promises";

/** Repeats a check until it stops throwing, and returns its result. The limit only ends a test that has failed. */
export async function eventually(check, limit = 20_000) {
  for (const began = Date.now();;) {
    try {
      return await check();
    } catch (error) {
      const waited = Date.now() - began;
      if (waited > limit) throw error;
      // Frequent checks would take the processor from what they wait for.
      await setTimeout(Math.min(15 + waited / 10, 200));
    }
  }
}
