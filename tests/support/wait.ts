import { setTimeout } from "node:timers/promises";

/** Repeats a check until it stops throwing, and returns its result. The limit only ends a test that has failed. */
export async function eventually(check, limit = 20_000) {
  for (const end = Date.now() + limit;; await setTimeout(15)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
