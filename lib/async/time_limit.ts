import { runInNewContext } from "node:vm";

/** Gives up on work that takes too long. Nothing else can stop a regular expression that is being matched. */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result | undefined {
  try {
    return runInNewContext("work()", { work }, { timeout: milliseconds });
  } catch (error) {
    if (String(error).includes("Script execution timed out")) return undefined;
    throw error;
  }
}
