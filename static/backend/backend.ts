import { signal } from "@preact/signals";
import { Listeners } from "../../lib/async/feed.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Handler, Requests } from "../../lib/web/requests.ts";

export type Method = keyof Requests;
export type Params<M extends Method> = Requests[M] extends Handler<infer P, unknown> ? P : never;
export type Result<M extends Method> = Awaited<ReturnType<Requests[M]["run"]>>;

/** `lost` keeps trying; `refused` needs a new link. */
type ConnectionState = "connecting" | "open" | "lost" | "refused";

/** Where the page's data comes from: the running explorer, or the snapshot in an exported file. */
export abstract class Backend {
  readonly connection = signal<ConnectionState>("connecting");
  readonly pushes = new Listeners<Push>();
  /** Whether there is source to read and a Claude to ask. */
  abstract readonly live: boolean;

  /** Starts the pushes. */
  abstract open(): Promise<void> | void;

  abstract worker(file: string): Worker;

  protected abstract send(method: Method, params: object): Promise<unknown>;

  request<M extends Method>(method: M, params: Params<M> & object): Promise<Result<M>> {
    // The types come from the handlers that produce the answers; JSON in between has none.
    return this.send(method, params) as Promise<Result<M>>;
  }
}
