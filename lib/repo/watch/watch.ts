import { WorkerThread } from "../../async/worker_thread.ts";
import type { Repo } from "../repo.ts";
import type { Tell, Watchers } from "./watch_worker.ts";

/** How often to look for changes where the system refuses to watch. */
export const POLL_MS = 2000;
const MOST_MISSED_PINGS = 2;

/**
 * macOS and Windows watch a tree as a whole. On Linux a recursive watch walks every folder, node_modules too, and takes
 * one of a limited number of watches for each. All watchers must go by this: Deno keeps one watch for a path, so one
 * that is not recursive would replace one that is.
 */
export function watchesWholeTrees(platform: Repo["platform"]): boolean {
  return platform !== "linux";
}

const listeners = new Map<string, (event: Deno.FsEvent) => void>();
let shared: WorkerThread<Watchers> | undefined;

/**
 * Deno opens the file that an event names. For a new named pipe that blocks its thread for events, and with it any
 * thread that then starts or ends a watch. So watches live in a worker, which is given up once it stops answering.
 */
function startThread(): WorkerThread<Watchers> {
  const tell: Tell = (id, event) => listeners.get(id)?.(event);
  const thread = new WorkerThread<Watchers>(new URL("./watch_worker.ts", import.meta.url), tell, POLL_MS / 2);
  let unanswered = 0;
  const timer = setInterval(() => {
    if (unanswered >= MOST_MISSED_PINGS) thread.stop("it is blocked");
    unanswered++;
    thread.call((watchers) => watchers.ping()).then(() => unanswered--, () => clearInterval(timer));
  }, POLL_MS);
  return thread;
}

export interface Watch extends Disposable {
  /** Resolves once the watch has been disposed and is gone. It fails if the watch breaks down before that. */
  ended: Promise<void>;
}

/** Reports each change in some folders from when it resolves. */
export async function watchPaths(
  platform: Repo["platform"],
  paths: string[],
  onEvent: (event: Deno.FsEvent) => void,
): Promise<Watch> {
  if (!shared || shared.isStopped) shared = startThread();
  const [thread, id] = [shared, crypto.randomUUID()];
  await thread.call((watchers) => watchers.open(id, paths, watchesWholeTrees(platform)));
  listeners.set(id, onEvent);
  return {
    ended: thread.call((watchers) => watchers.listen(id)),
    [Symbol.dispose](): void {
      if (listeners.delete(id)) {
        thread.call((watchers) => watchers.close(id)).catch(() => {/* It has ended already. */});
      }
    },
  };
}
