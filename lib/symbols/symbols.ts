import type { Remote } from "comlink";
import type { LiveGraph, Snapshot } from "../graph/mod.ts";
import { messageOf } from "../text/words.ts";
import type {
  Callees,
  Callers,
  CodeSymbol,
  ExportFingerprint,
  Impact,
  Outline,
  Site,
  Unused,
  Why,
} from "../protocol/symbols.ts";
import type { Repo } from "../repo/mod.ts";
import type { Engine } from "./engine.ts";
import type { CheckedFiles } from "./errors.ts";
import type { Offered } from "./offered.ts";
import type { Code, Reach } from "./reach.ts";
import { compilerOptionsOf, fileStateOf, type Revision, type RevisionState, stateOf } from "./revision.ts";
import type { Edit } from "./suspects.ts";
import { isStopped, WorkerThread } from "../async/worker_thread.ts";
import { splitSymbol } from "../protocol/subject.ts";
import type { FileState, SourceFile } from "../languages/workspace.ts";
import { isRouteName, NO_SYSTEM, type Place, type System } from "../protocol/system.ts";
import type { Edge } from "../protocol/graph.ts";
import type { Definition, Trace } from "../protocol/flow.ts";
import type { Boundary } from "./flow/boundary.ts";
import type { Dead } from "./unused/since.ts";

/** Knows the routes and requests of a version of the repo. A walk that is given none stops at HTTP, and has no entry points. */
interface SystemSource {
  of(snapshot: Snapshot): Promise<System>;
}

/** A question that takes longer has met a compiler that hangs, which would hold up every later one. */
const DEADLINE_MS = 180_000;
/** A message stays in memory beside its copy, so a large repo is not sent in one. */
const FILES_PER_MESSAGE = 200;

/**
 * Questions about a repo's symbols. The compiler starts with the first one, and again if it has died. A symbol is
 * named as `FILE#NAME`, `FILE#Class.method`, or by its name alone.
 */
export class Symbols implements Disposable {
  #thread?: WorkerThread<Engine>;
  /** The version of the repo that the thread has been sent. */
  #sent?: Snapshot;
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

  /** Gets the first answer ready in the background. */
  warmUp(): void {
    this.#ask((engine) => engine.warmUp()).catch(
      () => {/* The first real question meets the same fault and tells it. */},
    );
  }

  /** Starts the reader of a file that is about to be asked about, while the graph is still being read. */
  expect(file: string): void {
    this.#withThread((thread) => thread.call((engine) => engine.expect(file))).catch(
      () => {/* The question fails too. */},
    );
  }

  outline(file: string): Promise<Outline> {
    return this.#ask((engine) => engine.outline(file), { known: this.#lastSent() });
  }

  /** The best matches in the whole repo, best first. */
  search(query: string, most: number): Promise<CodeSymbol[]> {
    return this.#ask((engine) => engine.search(query, most), { known: this.#lastSent() });
  }

  /** Fails with a list of the matches if there are several, and of near names if there is none. */
  find(symbol: string): Promise<CodeSymbol> {
    return this.#ask((engine) => engine.find(symbol));
  }

  /** With a depth, also the callers of the callers. Those of a route are its clients. */
  callers(symbol: string, depth: number = 1, system?: SystemSource): Promise<Callers> {
    return this.#walk(
      symbol,
      depth > 1 || isRouteName(symbol) ? system : undefined,
      (engine, boundary) => engine.callers(symbol, depth, boundary),
    );
  }

  callees(symbol: string, depth: number = 1, system?: SystemSource): Promise<Callees> {
    return this.#walk(
      symbol,
      depth > 1 || isRouteName(symbol) ? system : undefined,
      (engine, boundary) => engine.callees(symbol, depth, boundary),
    );
  }

  /** The target is a file, a folder, a symbol or a route. */
  impact(target: string, system?: SystemSource): Promise<Impact> {
    return this.#walk(target, system, (engine, boundary) => engine.impact(target, boundary));
  }

  /** Each end is a symbol or a route. Without `to`, the flow down to the services. */
  trace(from: string, to: string | undefined, system?: SystemSource): Promise<Trace> {
    return this.#walk(from, system, (engine, boundary) => engine.trace(from, to, boundary));
  }

  /** The declaration of the name at a column, which counts from 0. */
  definition(place: Place, column: number): Promise<Definition | undefined> {
    return this.#ask((engine) => engine.definition(place, column), { known: this.#lastSent() });
  }

  /** The edges into and out of a file or folder, with each barrel replaced by what lies behind it. */
  edgesThroughBarrels(path: string): Promise<Edge[]> {
    return this.#ask((engine) => engine.edgesThroughBarrels(path));
  }

  why(from: string, to: string): Promise<Why> {
    return this.#ask((engine) => engine.why(from, to));
  }

  unused(): Promise<Unused> {
    return this.#ask((engine, { loadedFiles }) => engine.unused(loadedFiles));
  }

  /** What nothing uses, unless that was so at a revision. `edited` has each changed file, with its path there. */
  newlyUnused(edited: Map<string, string>, since: Revision): Promise<Dead[]> {
    return this.#ask((engine, now) =>
      engine.newlyUnused(edited, { now: now.loadedFiles, before: since.snapshot.loadedFiles }, stateOf(since, now))
    );
  }

  /** All that can be imported from each of some modules. */
  offered(modules: string[], at?: Revision): Promise<Map<string, Offered[]>> {
    return this.#askAt(at, (engine, _, state) => engine.offered(modules, state));
  }

  /** Some modules, and the barrels that pass on any of their names. */
  withBarrels(modules: string[], at?: Revision): Promise<string[]> {
    return this.#askAt(at, (engine, _, state) => engine.withBarrels(modules, state));
  }

  /** The files in which the edits since a revision can cause an error, nearest first. */
  suspects(edits: Edit[], since: Revision, most: number): Promise<string[]> {
    return this.#askAt(since, (engine, _, state) => engine.suspects(edits, most, state));
  }

  /** Of those in `declaring`, the types of the exports are given too. */
  errors(files: string[], declaring: string[], at?: Revision): Promise<CheckedFiles> {
    return this.#askAt(
      at,
      (engine, snapshot, state) => engine.errors(compilerOptionsOf(files, snapshot), declaring, state),
    );
  }

  testsReaching(code: Code[]): Promise<Reach> {
    return this.#ask((engine) => engine.testsReaching(code));
  }

  /** The imports that ask a module for a name, through barrels, whether or not it still exports that name. */
  importersOf(file: string, name: string): Promise<Site[]> {
    return this.#ask((engine) => engine.importersOf(file, name));
  }

  /** The exports of a text that need not be on disk. */
  exportsOf(path: string, text: string): Promise<ExportFingerprint[]> {
    return this.#withThread((thread) => thread.call((engine) => engine.exportsOf(path, text)));
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#following[Symbol.dispose]();
    this.#thread?.[Symbol.dispose]();
  }

  /** A click or a keystroke cannot wait for a look at every file, and the watcher tells of edits soon enough. */
  #lastSent(): Snapshot | undefined {
    return this.#isBehind ? undefined : this.#sent;
  }

  #walk<Result>(
    about: string,
    system: SystemSource | undefined,
    question: (engine: Remote<Engine>, boundary: Boundary) => Promise<Result>,
  ): Promise<Result> {
    return this.#ask(async (engine, snapshot) => {
      if (!system) return await question(engine, { ...NO_SYSTEM, loaded: [] });
      const known = await system.of(snapshot).catch((error) => ({ ...NO_SYSTEM, caveats: [messageOf(error)] }));
      return await question(engine, { ...known, loaded: snapshot.loadedFiles });
    }, { about });
  }

  /** `about` is a file or symbol whose reader can start early. `known` spares a look at the disk. */
  #ask<Result>(
    question: (engine: Remote<Engine>, snapshot: Snapshot) => Promise<Result>,
    { about = "", known }: { about?: string; known?: Snapshot } = {},
  ): Promise<Result> {
    return this.#withThread(async (thread) => {
      if (about) this.expect(splitSymbol(about)?.[0] ?? about);
      const snapshot = known ?? await this.graph.current();
      // A compiler remembers the packages that it has read, so an install takes a new one, which is then asked.
      if (this.#sent && this.#sent.installed !== snapshot.installed) thread.stop("packages are being installed");
      return thread.call(async (engine) => {
        if (!known) this.#isBehind = false;
        const updated = this.#sent === snapshot || this.#send(snapshot, engine);
        return (await Promise.all([question(engine, snapshot), updated]))[0];
      });
    });
  }

  /** Asks about a revision, or without one about the work tree. */
  #askAt<Result>(
    at: Revision | undefined,
    question: (engine: Remote<Engine>, snapshot: Snapshot, state?: RevisionState) => Promise<Result>,
  ): Promise<Result> {
    return this.#ask((engine, now) => question(engine, at?.snapshot ?? now, at && stateOf(at, now)));
  }

  /** Every message is posted before this returns, so that no other question comes between them. */
  #send(snapshot: Snapshot, engine: Remote<Engine>): Promise<unknown> {
    const changed: [string, FileState][] = [];
    for (const [path, file] of snapshot.files) {
      const sent = this.#sent?.files.get(path);
      // A file that was linked again may have kept its imports.
      const isSame = sent?.facts === file.facts && sent.imports === file.imports && sent.shared === file.shared;
      if (isSame && !this.#edited.has(path)) continue;
      changed.push([path, fileStateOf(file, this.#edited.has(path) ? crypto.randomUUID() : undefined)]);
    }
    this.#sent = snapshot;
    this.#edited.clear();
    const posted: Promise<void>[] = [];
    while (changed.length > 0) posted.push(engine.receive(changed.splice(0, FILES_PER_MESSAGE)));
    return Promise.all([...posted, engine.update(this.repo.root, snapshot.graph)]);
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
