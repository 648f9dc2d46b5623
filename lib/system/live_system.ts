import { type Feed, Listeners } from "../async/feed.ts";
import { coalesce, Serial } from "../async/serial.ts";
import { isStopped, WorkerThread } from "../async/worker_thread.ts";
import { type LiveGraph, type Overlay, roleOf, type Snapshot } from "../graph/mod.ts";
import { sameData } from "../protocol/graph_patch.ts";
import { NO_SYSTEM, type System, type SystemPush } from "../protocol/system.ts";
import { CacheFile, hashOf, listPaths, type Repo } from "../repo/mod.ts";
import { messageOf } from "../text/words.ts";
import type { Survey } from "./survey.ts";
import { type RepoState, updateBetween } from "./update.ts";

/** The evaluator's work is bounded, so a survey that takes longer has met a fault. */
const DEADLINE_MS = 120_000;

function failedSystem(error: unknown): System {
  return { ...NO_SYSTEM, caveats: [messageOf(error)] };
}

/** The repo's routes and requests. They are worked out in a worker at first use, and kept up to date for listeners. */
export class LiveSystem implements Disposable, Feed<SystemPush> {
  readonly #pushes = new Listeners<SystemPush>();
  readonly #turns = new Serial();
  readonly #answers = new WeakMap<Snapshot, Promise<System>>();
  readonly #following: Disposable;
  readonly #refresh = coalesce(() => this.#publish());
  readonly #saved: CacheFile<{ key: string; system: System }>;
  #thread?: WorkerThread<Survey>;
  /** The state of the repo that the thread has been sent. */
  #sent?: RepoState;
  #published?: System;
  #disposed = false;

  constructor(private readonly repo: Repo, private readonly graph: LiveGraph) {
    this.#saved = new CacheFile(repo, "system");
    this.#following = graph.onFiles(() => {
      if (this.#pushes.size > 0) void this.#refresh();
    });
  }

  /** For a process that has only just started. With no answer from the last one, the worker starts beside the scan. */
  warmUp(): void {
    const start = async (): Promise<void> => {
      if (await this.#saved.load()) return;
      const thread = this.#liveThread();
      const files = (await listPaths(this.repo)).filter((path) => roleOf(path) === "source");
      await thread.call((survey) => survey.parseAhead(this.repo.root, files));
    };
    start().catch(() => {/* The first question meets the same fault. */});
  }

  /** With every edit made before the call. */
  async current(): Promise<System> {
    return await this.of(await this.graph.current());
  }

  /** For an answer that is worth giving without the routes. A failure is then a caveat. */
  currentOrNone(): Promise<System> {
    return this.current().catch(failedSystem);
  }

  /** For any state of the repo. One from `LiveGraph.vary` needs the overlay that it was made with. */
  of(snapshot: Snapshot, overlay?: Overlay): Promise<System> {
    const forget = (error: unknown): never => {
      this.#answers.delete(snapshot);
      throw isStopped(error) ? new Error(`Cannot find the routes: ${messageOf(error)}`) : error;
    };
    const answer = (): Promise<System> => this.#turns.run(() => this.#answer(snapshot, overlay)).catch(forget);
    return this.#answers.getOrInsertComputed(snapshot, answer);
  }

  subscribe(listener: (push: SystemPush) => void): Disposable {
    if (this.#published) listener({ type: "system", system: this.#published });
    const subscription = this.#pushes.add(listener);
    void this.#refresh();
    return subscription;
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#following[Symbol.dispose]();
    this.#thread?.[Symbol.dispose]();
  }

  /** It waits for the first scan, so the map's first picture never waits for this. */
  async #publish(): Promise<void> {
    const system = await this.graph.lastScan().then((snapshot) => this.of(snapshot)).catch(failedSystem);
    if (this.#disposed || sameData(system, this.#published)) return;
    this.#published = system;
    this.#pushes.tell({ type: "system", system });
  }

  /** With no page open, a first answer may come from the last process. A page needs the worker ready for a save. */
  async #answer(snapshot: Snapshot, overlay?: Overlay): Promise<System> {
    if (overlay || this.#sent || this.#pushes.size > 0) return await this.#survey(snapshot, overlay);
    const key = hashOf(JSON.stringify([...updateBetween(undefined, { snapshot })]));
    const saved = await this.#saved.load();
    if (saved?.key === key) return saved.system;
    const system = await this.#survey(snapshot);
    if (await this.#thread?.call((survey) => survey.isAsScanned())) await this.#saved.save({ key, system });
    return system;
  }

  async #survey(snapshot: Snapshot, overlay?: Overlay): Promise<System> {
    const thread = this.#liveThread();
    const update = updateBetween(this.#sent, { snapshot, overlay });
    this.#sent = { snapshot, overlay };
    const deadline = setTimeout(() => thread.stop(`it took more than ${DEADLINE_MS / 1000} seconds`), DEADLINE_MS);
    return await thread.call((survey) => survey.run(this.repo.root, update)).finally(() => clearTimeout(deadline));
  }

  #liveThread(): WorkerThread<Survey> {
    if (this.#disposed) throw new Error("Cannot find the routes: the explorer is closing");
    if (this.#thread?.isStopped === false) return this.#thread;
    this.#sent = undefined;
    this.#thread = new WorkerThread(new URL("./survey_worker.ts", import.meta.url));
    return this.#thread;
  }
}
