import { serveWorker } from "../async/worker_thread.ts";
import { parseBatch } from "./parser.ts";

serveWorker(() => parseBatch);
