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
import { compilerOptionsOf, type Revision } from "./revision.ts";
import type { Edit } from "./suspects.ts";
import { EngineThread } from "./engine_thread.ts";
import { splitSymbol } from "../protocol/subject.ts";
import { isRouteName, NO_SYSTEM, type Place, type System } from "../protocol/system.ts";
import type { Edge } from "../protocol/graph.ts";
import type { Definition, Trace } from "../protocol/flow.ts";
import type { Boundary } from "./flow/boundary.ts";
import type { Dead } from "./unused/since.ts";

/** Knows the routes and requests of a version of the repo. A walk that is given none stops at HTTP, and has no entry points. */
interface SystemSource {
  of(snapshot: Snapshot): Promise<System>;
}

/** Questions about a repo's symbols. A symbol is named as `FILE#NAME`, `FILE#Class.method`, or by its name alone. */
export class Symbols implements Disposable {
  readonly #thread: EngineThread;

  constructor(repo: Repo, graph: LiveGraph, deadlineMs?: number) {
    this.#thread = new EngineThread(repo, graph, deadlineMs);
  }

  /** Gets the first answer ready in the background. */
  warmUp(): void {
    this.#thread.ask((engine) => engine.warmUp()).catch(
      () => {/* The first real question meets the same fault and tells it. */},
    );
  }

  /** Starts the reader of a file that is about to be asked about, while the graph is still being read. */
  expect(file: string): void {
    this.#thread.call((engine) => engine.expect(file)).catch(
      () => {/* The question fails too. */},
    );
  }

  outline(file: string): Promise<Outline> {
    return this.#thread.ask((engine) => engine.outline(file), { isUrgent: true });
  }

  /** The best matches in the whole repo, best first. */
  search(query: string, most: number): Promise<CodeSymbol[]> {
    return this.#thread.ask((engine) => engine.search(query, most), { isUrgent: true });
  }

  /** Fails with a list of the matches if there are several, and of near names if there is none. */
  find(symbol: string): Promise<CodeSymbol> {
    return this.#thread.ask((engine) => engine.find(symbol));
  }

  /** With a depth, also the callers of the callers. Those of a route are its clients. */
  callers(symbol: string, depth: number = 1, system?: SystemSource): Promise<Callers> {
    const needed = depth > 1 || isRouteName(symbol) ? system : undefined;
    return this.#walk(symbol, needed, (engine, boundary) => engine.callers(symbol, depth, boundary));
  }

  callees(symbol: string, depth: number = 1, system?: SystemSource): Promise<Callees> {
    const needed = depth > 1 || isRouteName(symbol) ? system : undefined;
    return this.#walk(symbol, needed, (engine, boundary) => engine.callees(symbol, depth, boundary));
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
    return this.#thread.ask((engine) => engine.definition(place, column), { isUrgent: true });
  }

  /** The edges into and out of a file or folder, with each barrel replaced by what lies behind it. */
  edgesThroughBarrels(path: string): Promise<Edge[]> {
    return this.#thread.ask((engine) => engine.edgesThroughBarrels(path));
  }

  why(from: string, to: string): Promise<Why> {
    return this.#thread.ask((engine) => engine.why(from, to));
  }

  unused(): Promise<Unused> {
    return this.#thread.ask((engine, { loadedFiles }) => engine.unused(loadedFiles));
  }

  /** What nothing uses, unless that was so at a revision. `edited` has each changed file, with its path there. */
  newlyUnused(edited: Map<string, string>, base: Revision): Promise<Dead[]> {
    return this.#thread.ask(
      (engine, now) => engine.newlyUnused(edited, { now: now.loadedFiles, before: base.snapshot.loadedFiles }),
      { base },
    );
  }

  /** All that can be imported from each of some modules. */
  offered(modules: string[], base?: Revision): Promise<Map<string, Offered[]>> {
    return this.#thread.ask((engine) => engine.offered(modules, !!base), { base });
  }

  /** Some modules, and the barrels that pass on any of their names. */
  withBarrels(modules: string[], base?: Revision): Promise<string[]> {
    return this.#thread.ask((engine) => engine.withBarrels(modules, !!base), { base });
  }

  /** The files in which the edits since a revision can cause an error, nearest first. */
  suspects(edits: Edit[], base: Revision, most: number): Promise<string[]> {
    return this.#thread.ask((engine) => engine.suspects(edits, most), { base });
  }

  /** Of those in `declaring`, the types of the exports are given too. */
  errors(files: string[], declaring: string[], base?: Revision): Promise<CheckedFiles> {
    return this.#thread.ask(
      (engine, now) => engine.errors(compilerOptionsOf(files, base?.snapshot ?? now), declaring, !!base),
      { base },
    );
  }

  testsReaching(code: Code[]): Promise<Reach> {
    return this.#thread.ask((engine) => engine.testsReaching(code));
  }

  /** The imports that ask a module for a name, through barrels, whether or not it still exports that name. */
  importersOf(file: string, name: string): Promise<Site[]> {
    return this.#thread.ask((engine) => engine.importersOf(file, name));
  }

  /** The exports of a text that need not be on disk. */
  exportsOf(path: string, text: string): Promise<ExportFingerprint[]> {
    return this.#thread.call((engine) => engine.exportsOf(path, text));
  }

  [Symbol.dispose](): void {
    this.#thread[Symbol.dispose]();
  }

  #walk<Result>(
    about: string,
    system: SystemSource | undefined,
    question: (engine: Remote<Engine>, boundary: Boundary) => Promise<Result>,
  ): Promise<Result> {
    this.expect(splitSymbol(about)?.[0] ?? about);
    return this.#thread.ask(async (engine, snapshot) => {
      if (!system) return await question(engine, { ...NO_SYSTEM, loaded: [] });
      const known = await system.of(snapshot).catch((error) => ({ ...NO_SYSTEM, caveats: [messageOf(error)] }));
      return await question(engine, { ...known, loaded: snapshot.loadedFiles });
    });
  }
}
