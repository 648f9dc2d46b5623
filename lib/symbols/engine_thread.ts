import type { Remote } from "comlink";
import { isStopped, WorkerThread } from "../async/worker_thread.ts";
import type { LiveGraph, Snapshot } from "../graph/mod.ts";
import type { FileState, SourceFile } from "../languages/workspace.ts";
import type { Repo } from "../repo/mod.ts";
import { messageOf } from "../text/words.ts";
import type { Engine } from "./engine.ts";
import { fileStateOf, type Revision, stateOf } from "./revision.ts";

/** A question that takes longer has met a compiler that hangs, which would hold up every later one. */
const DEADLINE_MS = 180_000;
/** A message stays in memory beside its copy, so a large repo is not sent in one. */
const FILES_PER_MESSAGE = 200;

interface AskOptions {
  /** For a click or a keystroke, which cannot wait for a look at every file. The watcher tells of edits soon enough. */
  isUrgent?: boolean;
  /** The revision that the question compares with, or is about. */
  base?: Revision;
}

/** Keeps the engine's worker in step with the repo. It starts at the first question, and again if it has died. */
export class EngineThread implements Disposable {
  #thread?: WorkerThread<Engine>;
  /** The version of the repo that the worker has been sent, and the base that it was sent after that. */
  #sent?: { snapshot: Snapshot; base?: Revision };
  /** Whether the graph has told of a change since then. */
  #isBehind = false;
  #disposed = false;
  /** A file may be read in the middle of a change that is then undone, so its content alone does not say it is current. */
  readonly #edited = new Set<string>();
  readonly #following: Disposable;

  constructor(
    private readonly repo: Repo,
    private readonly graph: LiveGraph,
    private readonly deadlineMs: number = DEADLINE_MS,
  ) {
    this.#following = graph.onFiles((files) => {
      this.#isBehind = true;
      for (const file of files) this.#edited.add(file);
    });
  }

  /** For a question that needs nothing of the repo. */
  call<Result>(question: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
    return this.#withThread((thread) => thread.call(question));
  }

  ask<Result>(
    question: (engine: Remote<Engine>, snapshot: Snapshot) => Promise<Result>,
    { isUrgent, base }: AskOptions = {},
  ): Promise<Result> {
    return this.#withThread(async (thread) => {
      const known = isUrgent && !this.#isBehind ? this.#sent?.snapshot : undefined;
      const snapshot = known ?? await this.graph.current();
      // A compiler remembers the packages that it has read, so an install takes a new one, which is then asked.
      if (this.#sent && this.#sent.snapshot.installed !== snapshot.installed) {
        thread.stop("packages are being installed");
      }
      return thread.call(async (engine) => {
        if (!known) this.#isBehind = false;
        const posted = this.#send(engine, snapshot, base);
        return (await Promise.all([question(engine, snapshot), ...posted]))[0];
      });
    });
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#following[Symbol.dispose]();
    this.#thread?.[Symbol.dispose]();
  }

  /** Every message is posted before this returns, so that no other question comes between them. */
  #send(engine: Remote<Engine>, snapshot: Snapshot, base: Revision | undefined): Promise<void>[] {
    const posted: Promise<void>[] = [];
    if (this.#sent?.snapshot !== snapshot) {
      const changed = this.#changedIn(snapshot);
      while (changed.length > 0) posted.push(engine.receive(changed.splice(0, FILES_PER_MESSAGE)));
      posted.push(engine.update(this.repo.root, snapshot.graph));
      this.#sent = { snapshot };
      this.#edited.clear();
    }
    if (base && this.#sent.base !== base) {
      posted.push(engine.setBase(stateOf(base, snapshot)));
      this.#sent.base = base;
    }
    return posted;
  }

  #changedIn({ files }: Snapshot): [string, FileState][] {
    return [...files].flatMap(([path, file]): [string, FileState][] => {
      if (this.#edited.has(path)) return [[path, fileStateOf(file, crypto.randomUUID())]];
      const sent = this.#sent?.snapshot.files.get(path);
      // A file that was linked again may have kept its imports.
      const isSame = sent?.facts === file.facts && sent.imports === file.imports && sent.shared === file.shared;
      return isSame ? [] : [[path, fileStateOf(file)]];
    });
  }

  /** Work that the death of a compiler cuts short gets one more try. */
  async #withThread<Result>(work: (thread: WorkerThread<Engine>) => Promise<Result>, isRetry = false): Promise<Result> {
    const thread = this.#liveThread();
    let hasHung = false;
    const deadline = setTimeout(() => {
      hasHung = true;
      thread.stop(`the compiler took more than ${this.deadlineMs / 1000} seconds`);
    }, this.deadlineMs);
    try {
      return await work(thread).finally(() => clearTimeout(deadline));
    } catch (error) {
      if (!isStopped(error)) throw error;
      if (isRetry || hasHung) throw new Error(`Cannot answer: ${error.message}`);
      return await this.#withThread(work, true);
    }
  }

  #liveThread(): WorkerThread<Engine> {
    if (this.#disposed) throw new Error("Cannot answer: the explorer is closing");
    if (this.#thread?.isStopped === false) return this.#thread;
    const read = (files: string[]): Promise<SourceFile[]> =>
      Promise.all(
        files.map((file) =>
          this.graph.source(file).then((text) => ({ text }), (error) => ({ text: "", failure: messageOf(error) }))
        ),
      );
    this.#sent = undefined;
    this.#thread = new WorkerThread(new URL("./engine_worker.ts", import.meta.url), read);
    return this.#thread;
  }
}
