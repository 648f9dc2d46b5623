import { deepEqual, ok } from "node:assert/strict";
import { WorkerThread } from "../../lib/async/worker_thread.ts";
import { eventually } from "../support/wait.ts";

Deno.test("a worker that is idle ends, but not during a call", async () => {
  using thread = new WorkerThread(new URL("../../lib/search/search_worker.ts", import.meta.url), undefined, 1);
  deepEqual((await thread.call((index) => index.search("a", 1))).files, []);
  await eventually(() => ok(thread.isStopped));
});
