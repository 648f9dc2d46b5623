import { serveWorker } from "../async/worker_thread.ts";
import { Survey } from "./survey.ts";

serveWorker(() => new Survey());
