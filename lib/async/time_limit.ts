import { runInNewContext } from "node:vm";

/** Throws if the work takes too long. Nothing else can stop a regular expression that is being matched. */
export function withinTime<Result>(milliseconds: number, work: () => Result): Result {
  return runInNewContext("work()", { work }, { timeout: milliseconds });
}
