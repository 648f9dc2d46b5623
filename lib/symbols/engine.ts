import { EVERYTHING, type SymbolReader } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import { type ReadSources, type RepoState, Workspace } from "../languages/workspace.ts";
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
import { listed } from "../text/words.ts";
import { impactOfPath, impactOfSymbol } from "./impact.ts";
import { Lookup } from "./lookup.ts";
import { hasSymbols, Readers } from "./readers.ts";
import { unusedCode } from "./unused/mod.ts";
import { Users } from "./users.ts";
import { why } from "./why.ts";
import { splitSymbol } from "../protocol/subject.ts";

/** The queries, as they run in the worker. Each answers for the version of the repo that was current at its start. */
export class Engine {
  readonly #readers = new Readers();
  readonly #read: ReadSources;
  #latest?: Lookup;

  constructor(read: ReadSources) {
    this.#read = read;
  }

  get #lookup(): Lookup {
    if (!this.#latest) throw new Error("Cannot answer before the repo is read");
    return this.#latest;
  }

  /** Starts the reader of a file that is about to be asked about, while the graph is still being read. */
  async expect(file: string): Promise<void> {
    if (hasSymbols(file)) await this.#readers.of(file);
  }

  update(state: RepoState): void {
    this.#latest = new Lookup(new Workspace(state, this.#read, this.#latest?.workspace), this.#readers);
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

  async callers(typed: string): Promise<Callers> {
    const lookup = this.#lookup;
    // The reader gets ready while the name is looked up. If it cannot, that is met again below.
    this.#readers.of(splitSymbol(typed)?.[0] ?? "").then((reader) => reader.warmUp(lookup.workspace)).catch(() => {});
    const symbol = await lookup.symbol(typed);
    const reader = await this.#readers.of(symbol.file);
    const [callers, whole] = await Promise.all([
      reader.callers(symbol, lookup.workspace),
      this.#wholeUsers(symbol, reader, lookup.workspace),
    ]);
    const unseen = new Set(whole).difference(new Set(callers.sites.map(({ file }) => file)));
    if (unseen.size > 0) {
      callers.caveats.unshift(`Its module is used as one object, which needs no name, in ${listed(unseen)}.`);
    }
    callers.caveats.push(...lookup.workspace.userCaveats([symbol.file]));
    for (const site of [...callers.sites, ...callers.unresolved]) {
      if (lookup.workspace.index.module(site.file)?.role === "test") site.inTest = true;
    }
    return callers;
  }

  async callees(typed: string): Promise<Callees> {
    const lookup = this.#lookup;
    const symbol = await lookup.symbol(typed);
    return await (await this.#readers.of(symbol.file)).callees(symbol, lookup.workspace);
  }

  async impact(target: string): Promise<Impact> {
    const { workspace } = this.#lookup;
    const users = new Users(workspace, this.#readers);
    const isPath = workspace.index.has(target) || workspace.index.has(tidyPath(target)) ||
      (!target.includes("#") && (target.includes("/") || languageOf(target) !== undefined));
    return isPath
      ? await impactOfPath(workspace.index.require(target), users, workspace)
      : await impactOfSymbol(await this.callers(target), users, workspace.index);
  }

  why(from: string, to: string): Promise<Why> {
    const { workspace } = this.#lookup;
    const [source, target] = [from, to].map((part) => parseGroup(part) ? part : workspace.index.require(part));
    return why(source, target, workspace, this.#readers);
  }

  unused(loaded: string[]): Promise<Unused> {
    return unusedCode(loaded, this.#lookup.workspace, this.#readers);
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

  /** The files that use a symbol's module as one object, as in `Object.values(all)`, and so need not spell its name. */
  async #wholeUsers({ file, name }: CodeSymbol, reader: SymbolReader, workspace: Workspace): Promise<string[]> {
    const { exports } = await this.#readers.summary(workspace, file);
    const names = [...exports].filter(([, own]) => own === name).map(([as]) => as);
    if (names.length === 0 || !reader.mayUseWhole) return [];
    const uses = await new Users(workspace, this.#readers, reader.mayUseWhole(names)).ofExports(file, names);
    return uses.filter(({ name, barrel }) => name === EVERYTHING && !barrel).map(({ file }) => file);
  }
}
