import { serveWorker } from "../async/worker_thread.ts";
import { TextIndex } from "./text_index.ts";

serveWorker(() => new TextIndex());
