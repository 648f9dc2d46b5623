import { messageOf } from "../../model/words.ts";
import { cruiseHeads } from "./cruise.ts";
import type { Job, Outcome } from "./parser.ts";

self.onmessage = async ({ data }: MessageEvent<Job>): Promise<void> => {
  const outcome: Outcome = await cruiseHeads(data.folder, data.heads).catch(messageOf);
  self.postMessage(outcome);
};
