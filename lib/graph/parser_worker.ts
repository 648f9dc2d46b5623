import { Serial } from "../async/serial.ts";
import { serveWorker } from "../async/worker_thread.ts";
import { type Batch, parseBatch } from "./parser.ts";

serveWorker(() => {
  // Deno can panic when two batches load a parser's modules at once.
  const turns = new Serial();
  return (batch: Batch) => turns.run(() => parseBatch(batch));
});
