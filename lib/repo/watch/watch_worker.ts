import { serveWorker } from "../../async/worker_thread.ts";

export type Tell = (id: string, event: Deno.FsEvent) => void;

export class Watchers {
  readonly #open = new Map<string, Deno.FsWatcher>();

  constructor(private readonly tell: Tell) {}

  open(id: string, paths: string[], recursive: boolean): void {
    this.#open.set(id, Deno.watchFs(paths, { recursive }));
  }

  /** Passes on a watcher's events until it is closed. */
  async listen(id: string): Promise<void> {
    try {
      for await (const event of this.#open.get(id) ?? []) if (event.kind !== "access") this.tell(id, event);
    } finally {
      this.#open.delete(id);
    }
  }

  close(id: string): void {
    this.#open.get(id)?.close();
  }

  /** Returns unless Deno's thread for events is blocked. */
  ping(): void {
    Deno.watchFs([]).close();
  }
}

serveWorker<Tell>((tell) => new Watchers(tell));
