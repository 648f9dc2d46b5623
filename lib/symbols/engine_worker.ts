import { serveWorker } from "../async/worker_thread.ts";
import type { ReadSources } from "../languages/workspace.ts";
import { Engine } from "./engine.ts";

serveWorker<ReadSources>((read) => new Engine(read));
