import { type CompilerOptions, EVERYTHING } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import { type FileState, type ReadSources, Workspace } from "../languages/workspace.ts";
import { tidyPath } from "../protocol/paths.ts";
import { parseGroup } from "../protocol/groups.ts";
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
import type { Definition, Trace } from "../protocol/flow.ts";
import { isRouteName, type Place } from "../protocol/system.ts";
import type { Edge, Graph } from "../protocol/graph.ts";
import { edgesThroughBarrels, withBarrels } from "./barrels.ts";
import { Calls } from "./calls.ts";
import { definitionAt } from "./definition.ts";
import type { Boundary } from "./flow/boundary.ts";
import { routeCallees, routeCallers } from "./flow/route_calls.ts";
import { FlowQuery } from "./flow/mod.ts";
import { impactOfPath } from "./impact.ts";
import { Lookup } from "./lookup.ts";
import { hasSymbols, Readers } from "./readers.ts";
import { type CheckedFiles, errorsIn } from "./errors.ts";
import { type Offered, offeredBy } from "./offered.ts";
import { type Code, type Reach, TestSearch } from "./reach.ts";
import { type RevisionState, workspaceAt } from "./revision.ts";
import { type Edit, Suspects } from "./suspects.ts";
import type { Dead } from "./unused/since.ts";
import { Users } from "./users.ts";
import { why } from "./why.ts";
import { splitSymbol } from "../protocol/subject.ts";

/**
 * The queries, as they run in the worker. Each answers for the version of the repo that was current at its start.
 * What few questions need is loaded on demand, since the first answer waits for this file.
 */
export class Engine {
  readonly #readers = new Readers();
  readonly #read: ReadSources;
  readonly #calls = new WeakMap<Lookup, Calls>();
  #received = new Map<string, FileState>();
  #latest?: Lookup;
  #base?: Workspace;

  constructor(read: ReadSources) {
    this.#read = read;
  }

  get #lookup(): Lookup {
    if (!this.#latest) throw new Error("Cannot answer before the repo is read");
    return this.#latest;
  }

  async expect(file: string): Promise<void> {
    if (hasSymbols(file)) await this.#readers.of(file);
  }

  /** Takes some of the files of the next `update`. */
  receive(files: [string, FileState][]): void {
    for (const [path, file] of files) this.#received.set(path, file);
  }

  update(root: string, graph: Graph): void {
    const state = { root, graph, changed: this.#received };
    this.#received = new Map();
    this.#latest = new Lookup(new Workspace(state, this.#read, this.#latest?.workspace), this.#readers);
    this.#base = undefined;
  }

  /** Sets the revision that the questions about a base mean, until the next update. */
  setBase(revision: RevisionState): void {
    this.#base = workspaceAt(revision, this.#lookup.workspace);
  }

  async warmUp(): Promise<void> {
    const lookup = this.#lookup;
    for (const [file] of Map.groupBy(lookup.files, languageOf).values()) {
      await (await this.#readers.of(file)).warmUp(lookup.workspace);
    }
    await lookup.search("", 0);
  }

  async outline(typed: string): Promise<Outline> {
    const lookup = this.#lookup;
    const [file, { symbols, imports }] = await lookup.summary(typed);
    const reexports = imports.flatMap(({ reexports, specifier, line }) => {
      const [from = specifier] = lookup.workspace.targetsOf(file, specifier);
      return reexports.map(({ as }) => ({ name: as, from, line }));
    });
    const isBroken = lookup.workspace.index.module(file)?.partial ??
      await (await this.#readers.of(file)).hasSyntaxError?.(file, await lookup.workspace.source(file));
    return { symbols, reexports, caveats: isBroken ? ["A syntax error may hide symbols."] : [] };
  }

  search(query: string, most: number): Promise<CodeSymbol[]> {
    return this.#lookup.search(query, most);
  }

  find(typed: string): Promise<CodeSymbol> {
    return this.#lookup.symbol(typed);
  }

  async callers(typed: string, depth: number, boundary: Boundary): Promise<Callers> {
    const [lookup, calls] = this.#preparedFor(typed);
    const callers = isRouteName(typed)
      ? await routeCallers(typed, boundary, calls, lookup.workspace)
      : await calls.callers(await lookup.symbol(typed));
    return depth > 1 ? new FlowQuery(lookup, calls, boundary).deepen(callers, typed, "callers", depth) : callers;
  }

  async callees(typed: string, depth: number, boundary: Boundary): Promise<Callees> {
    const [lookup, calls] = this.#preparedFor(typed);
    const callees = isRouteName(typed)
      ? await routeCallees(typed, boundary, calls)
      : await calls.callees(await lookup.symbol(typed));
    return depth > 1 ? new FlowQuery(lookup, calls, boundary).deepen(callees, typed, "callees", depth) : callees;
  }

  async impact(target: string, boundary: Boundary): Promise<Impact> {
    const { workspace } = this.#lookup;
    const isPath = workspace.index.has(target) || workspace.index.has(tidyPath(target)) ||
      (!target.includes("#") && !isRouteName(target) && (target.includes("/") || languageOf(target) !== undefined));
    return isPath
      ? await impactOfPath(workspace.index.require(target), new Users(workspace, this.#readers), workspace, boundary)
      : await new FlowQuery(...this.#preparedFor(target), boundary).impact(target);
  }

  trace(from: string, to: string | undefined, boundary: Boundary): Promise<Trace> {
    return new FlowQuery(...this.#preparedFor(from), boundary).trace(from, to);
  }

  definition(place: Place, column: number): Promise<Definition | undefined> {
    return definitionAt(place, column, this.#lookup.workspace, this.#readers);
  }

  edgesThroughBarrels(path: string): Promise<Edge[]> {
    return edgesThroughBarrels(path, this.#lookup.workspace, this.#readers);
  }

  why(from: string, to: string): Promise<Why> {
    const { workspace } = this.#lookup;
    const [source, target] = [from, to].map((part) => parseGroup(part) ? part : workspace.index.require(part));
    return why(source, target, workspace, this.#readers);
  }

  async unused(loaded: string[]): Promise<Unused> {
    const { workspace } = this.#lookup;
    const { unusedCode } = await import("./unused/mod.ts");
    return await unusedCode(loaded, workspace, this.#readers);
  }

  async newlyUnused(
    edited: Map<string, string>,
    loaded: Record<"now" | "before", string[]>,
  ): Promise<Dead[]> {
    const [now, base] = [this.#lookup.workspace, this.#workspace(true)];
    const [{ filesInUse }, { NewlyUnused }] = [await import("./unused/in_use.ts"), await import("./unused/since.ts")];
    const inUse = await Promise.all([filesInUse(loaded.now, now), filesInUse(loaded.before, base)]);
    return await new NewlyUnused(...inUse, edited, this.#readers).find();
  }

  offered(modules: string[], atBase: boolean): Promise<Map<string, Offered[]>> {
    return offeredBy(modules, this.#workspace(atBase), this.#readers);
  }

  withBarrels(modules: string[], atBase: boolean): Promise<string[]> {
    return withBarrels(modules, this.#workspace(atBase), this.#readers);
  }

  suspects(edits: Edit[], most: number): Promise<string[]> {
    return new Suspects(this.#lookup.workspace, this.#workspace(true), this.#readers).of(edits, most);
  }

  errors(files: CompilerOptions, declaring: string[], atBase: boolean): Promise<CheckedFiles> {
    return errorsIn(files, declaring, this.#workspace(atBase), this.#readers);
  }

  testsReaching(code: Code[]): Promise<Reach> {
    return new TestSearch(this.#lookup.workspace, this.#readers).from(code);
  }

  async importersOf(file: string, wanted: string): Promise<Site[]> {
    const uses = await new Users(this.#lookup.workspace, this.#readers).ofExports(file, [wanted]);
    return uses.flatMap(({ file, by, name }): Site[] =>
      by && name === wanted && !by.reexports.some(({ as }) => as === EVERYTHING)
        ? [{ file, line: by.line, kind: "reference", snippet: by.snippet }]
        : []
    );
  }

  async exportsOf(file: string, text: string): Promise<ExportFingerprint[]> {
    return await (await this.#readers.of(file)).fingerprints(file, { text });
  }

  #workspace(atBase: boolean): Workspace {
    if (!atBase) return this.#lookup.workspace;
    if (!this.#base) throw new Error("Cannot answer before the base is read");
    return this.#base;
  }

  /** The symbol's reader gets ready while its name is looked up. If it cannot, the query meets that again. */
  #preparedFor(typed: string): [Lookup, Calls] {
    const lookup = this.#lookup;
    this.#readers.of(splitSymbol(typed)?.[0] ?? "").then((reader) => reader.warmUp(lookup.workspace)).catch(() => {});
    return [lookup, this.#calls.getOrInsertComputed(lookup, () => new Calls(lookup.workspace, this.#readers))];
  }
}
