import { messageOf } from "../text/words.ts";
import type { Job, Outcome } from "./parser.ts";

// dependency-cruiser awaits while it loads, and a job that arrived before the handler was set would be lost.
const loading = import("../languages/javascript/extract/cruise.ts");

self.onmessage = async ({ data }: MessageEvent<Job>): Promise<void> => {
  const outcome: Outcome = await loading.then(({ cruiseHeads }) => cruiseHeads(data.folder, data.heads)).catch(
    messageOf,
  );
  self.postMessage(outcome);
};
