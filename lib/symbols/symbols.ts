import type { Remote } from "comlink";
import { embeddedScript, isComponent, type LiveGraph, type Snapshot } from "../graph/mod.ts";
import { messageOf } from "../text/words.ts";
import type { Callees, Callers, CodeSymbol, ExportPrint, Impact, Outline, Site, Why } from "../protocol/symbols.ts";
import type { Repo } from "../repo/mod.ts";
import type { Engine } from "./engine.ts";
import { EngineThread, Stopped } from "../async/worker_thread.ts";
import type { RepoState, Script } from "../languages/workspace.ts";

function scriptOf(path: string, text: string): Script {
  return isComponent(path) ? { text, embedded: embeddedScript(path, text) } : { text };
}

function stateOf({ root }: Repo, snapshot: Snapshot, edits: Map<string, number>): RepoState {
  const scripts = [...snapshot.files].filter(([, { module }]) => module.kind === "script");
  const stamps = new Map(scripts.map(([file, { facts }]) => [file, `${facts.version} ${edits.get(file)}`]));
  const strays = new Map<string, string[]>();
  for (const [file, { links }] of scripts) {
    for (const { written, target } of links) {
      const isKnown = target.type === "package"
        ? !target.undeclared
        : target.type === "file" || target.type === "builtin";
      if (!isKnown) strays.getOrInsert(file, []).push(written.specifier);
    }
  }
  const unreadable = scripts.filter(([, { facts }]) => facts.unreadable).map(([file]) => file);
  return { root, graph: snapshot.graph, stamps, strays, unreadable, resolutions: snapshot.resolutions() };
}

/**
 * Questions about a repo's symbols. The compiler starts with the first one, and again if it has died. A symbol is
 * named as `FILE#NAME`, `FILE#Class.method`, or by its name alone.
 */
export class Symbols implements Disposable {
  #thread?: EngineThread;
  /** The version of the repo that the thread has been sent. */
  #sent?: Snapshot;
  /** Whether the graph has told of a change since then. */
  #isBehind = false;
  #disposed = false;
  /** A file may be read in the middle of a change that is then undone, so its content alone does not say it is current. */
  readonly #edits = new Map<string, number>();
  readonly #following: Disposable;

  constructor(private readonly repo: Repo, private readonly graph: LiveGraph) {
    this.#following = graph.onFiles((files) => {
      this.#isBehind = true;
      for (const file of files) this.#edits.set(file, (this.#edits.get(file) ?? 0) + 1);
    });
  }

  /** Gets the first answer ready in the background. */
  warmUp(): void {
    this.#ask((engine) => engine.warmUp()).catch(
      () => {/* The first real question meets the same fault and tells it. */},
    );
  }

  outline(file: string): Promise<Outline> {
    return this.#ask((engine) => engine.outline(file), this.#told());
  }

  /** The best matches in the whole repo, best first. */
  search(query: string, most: number): Promise<CodeSymbol[]> {
    return this.#ask((engine) => engine.search(query, most), this.#told());
  }

  /** Fails with a list of the matches if there are several, and of near names if there is none. */
  find(symbol: string): Promise<CodeSymbol> {
    return this.#ask((engine) => engine.find(symbol));
  }

  callers(symbol: string): Promise<Callers> {
    return this.#ask((engine) => engine.callers(symbol));
  }

  callees(symbol: string): Promise<Callees> {
    return this.#ask((engine) => engine.callees(symbol));
  }

  /** The target is a file, a folder or a symbol. */
  impact(target: string): Promise<Impact> {
    return this.#ask((engine) => engine.impact(target));
  }

  why(from: string, to: string): Promise<Why> {
    return this.#ask((engine) => engine.why(from, to));
  }

  /** The imports that ask a module for a name, through barrels, whether or not it still exports that name. */
  importersOf(file: string, name: string): Promise<Site[]> {
    return this.#ask((engine) => engine.importersOf(file, name));
  }

  /** The exports of a text that need not be on disk. */
  exportsOf(path: string, text: string): Promise<ExportPrint[]> {
    return this.#withThread((thread) => thread.ask((engine) => engine.exportsOf(path, scriptOf(path, text))));
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#following[Symbol.dispose]();
    this.#thread?.[Symbol.dispose]();
  }

  /** A click or a keystroke cannot wait for a look at every file, and the watcher tells of edits soon enough. */
  #told(): Snapshot | undefined {
    return this.#isBehind ? undefined : this.#sent;
  }

  #ask<Result>(question: (engine: Remote<Engine>) => Promise<Result>, known?: Snapshot): Promise<Result> {
    return this.#withThread(async (thread) => {
      const snapshot = known ?? await this.graph.snapshot();
      return thread.ask(async (engine) => {
        this.#isBehind &&= known !== undefined;
        const updated = this.#sent === snapshot ||
          engine.update(stateOf(this.repo, this.#sent = snapshot, this.#edits));
        return (await Promise.all([question(engine), updated]))[0];
      });
    });
  }

  /** Work that the death of the compiler cuts short gets one more try. */
  async #withThread<Result>(work: (thread: EngineThread) => Promise<Result>): Promise<Result> {
    try {
      return await work(this.#liveThread());
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      return await work(this.#liveThread());
    }
  }

  #liveThread(): EngineThread {
    if (this.#disposed) throw new Error("Cannot answer: the explorer is closing");
    if (this.#thread && !this.#thread.isStopped) return this.#thread;
    this.#sent = undefined;
    return this.#thread = new EngineThread((files) => Promise.all(files.map((file) => this.#read(file))));
  }

  async #read(file: string): Promise<Script> {
    try {
      return scriptOf(file, await this.graph.source(file));
    } catch (error) {
      return { ...scriptOf(file, ""), failure: messageOf(error) };
    }
  }
}
