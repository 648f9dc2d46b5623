import { couldImport, dependencyCaveats, userCaveats } from "../protocol/caveats.ts";
import type { Graph, Module } from "../protocol/graph.ts";
import { GraphIndex } from "../protocol/graph_index.ts";
import { nameOf } from "../protocol/paths.ts";
import { listed } from "../text/words.ts";
import type { Import } from "./language.ts";

/** What the worker is told about one version of the repo. */
export interface RepoState {
  root: string;
  graph: Graph;
  /** The files that are new or differ since the last state that it was told. */
  changed: Map<string, FileState>;
}

export interface FileState {
  /** Changes with the file's text. */
  stamp: string;
  imports: Import[];
  shared?: object;
  isUnreadable: boolean;
}

/** A file that did not change keeps this object from one version of the repo to the next, so it can key a cache. */
export interface SourceFile {
  /** As it is saved. Empty if it could not be read. */
  text: string;
  /** Why it could not be read. */
  failure?: string;
}

const FILES_PER_READ = 128;

export type ReadSources = (files: string[]) => Promise<SourceFile[]>;

/** The ways to read a path's or a specifier's end as a name: `a/b.c` may be a file `b`, or a module `c` in `b`. */
function endingsOf(path: string): string[] {
  const name = nameOf(path.replace(/\/(index|mod|__init__)(\.\w+)?$/, ""));
  return [name, name.replace(/\.\w+$/, ""), name.replace(/^.*\./, "")];
}

/** Whether an import leads neither to a file nor to a known package, as an unknown alias does. */
function isUnresolved({ target }: Import): boolean {
  return target.type === "package" ? target.undeclared === true : target.type !== "file" && target.type !== "builtin";
}

/** One version of the repo, as symbol readers see it. */
export class Workspace {
  readonly root: string;
  readonly index: GraphIndex;
  /** The modules whose text is not to be had. One that fails later than the scan is added when it does. */
  readonly unreadable = new Set<string>();
  readonly #files = new Map<string, FileState>();
  readonly #sources = new Map<string, Promise<SourceFile>>();
  #unresolved?: Map<string, string[]>;

  constructor(
    { root, graph, changed }: RepoState,
    private readonly read: ReadSources,
    previous?: Workspace,
  ) {
    this.root = root;
    this.index = new GraphIndex(graph);
    const [states, sources] = previous ? [previous.#files, previous.#sources] : [];
    for (const { id } of graph.modules) {
      const [before, source] = [states?.get(id), sources?.get(id)];
      const state = changed.get(id) ?? before;
      if (state) this.#files.set(id, state);
      if (state?.isUnreadable) this.unreadable.add(id);
      if (source && state?.stamp === before?.stamp) this.#sources.set(id, source);
    }
  }

  filesOf(language: string): string[] {
    return this.index.graph.modules.filter((module) => module.language === language).map(({ id }) => id);
  }

  importsOf(file: string): Import[] {
    return this.#files.get(file)?.imports ?? [];
  }

  /** What the file's linker left for its symbol reader. */
  sharedOf(file: string): object | undefined {
    return this.#files.get(file)?.shared;
  }

  /** The files of the repo that a specifier in a file leads to. Those that it loads at run time come first. */
  targetsOf(file: string, specifier: string): string[] {
    const imports = this.importsOf(file).filter((one) => one.specifier === specifier)
      .sort((a, b) => Number(a.kind === "type") - Number(b.kind === "type"));
    return [...new Set(imports.flatMap(({ target }) => target.type === "file" ? [target.path] : []))];
  }

  isUnresolved(file: string, specifier: string): boolean {
    return this.importsOf(file).some((one) => one.specifier === specifier && isUnresolved(one));
  }

  importersOf(file: string): string[] {
    return this.index.importers(file).map(({ from }) => from);
  }

  /** Why some users of the modules may be unknown. */
  userCaveats(files: string[]): string[] {
    const targets = files.flatMap((file) => this.index.module(file) ?? []);
    return [...userCaveats(this.index, targets), ...this.#doubts(targets)];
  }

  /** Why some imports of the targets by the sources may be unknown. */
  dependencyCaveats(sources: Module[], targets: Module[]): string[] {
    return [...dependencyCaveats(sources, targets), ...this.#doubts(targets, new Set(sources))];
  }

  /** What the graph does not tell: an unresolved import that ends in a target's name, or a read that failed later. */
  #doubts(targets: Module[], sources?: Set<Module>): string[] {
    const names = new Set(targets.map(({ id }) => endingsOf(id)[1]));
    const isCandidate = couldImport(targets);
    const [importers, failed] = [
      [...new Set([...names].flatMap((name) => this.#unresolvedImporters().get(name) ?? []))],
      [...this.unreadable].filter((file) => !this.index.module(file)?.partial),
    ].map((files) =>
      files.filter((file) => {
        const module = this.index.module(file);
        return module && isCandidate(module) && (!sources || sources.has(module));
      })
    );
    return [
      ...importers.length > 0 ? [`An import that could not be resolved may lead here, in ${listed(importers)}.`] : [],
      ...failed.length > 0 ? [`Not searched, as unreadable: ${listed(failed)}.`] : [],
    ];
  }

  /** For each name that an unresolved import may end in, the files that have such an import. */
  #unresolvedImporters(): Map<string, string[]> {
    if (this.#unresolved) return this.#unresolved;
    this.#unresolved = new Map();
    for (const [file, { imports }] of this.#files) {
      for (const name of imports.filter(isUnresolved).flatMap(({ specifier }) => endingsOf(specifier))) {
        this.#unresolved.getOrInsert(name, []).push(file);
      }
    }
    return this.#unresolved;
  }

  async sources(files: readonly string[]): Promise<Map<string, SourceFile>> {
    const missing = files.filter((file) => !this.#sources.has(file));
    for (let at = 0; at < missing.length; at += FILES_PER_READ) {
      const batch = missing.slice(at, at + FILES_PER_READ);
      const reading = this.#read(batch);
      batch.forEach((file, index) => this.#sources.set(file, reading.then((sources) => sources[index])));
    }
    const sources = await Promise.all(files.map((file) => this.source(file)));
    return new Map(files.map((file, at) => [file, sources[at]]));
  }

  source(file: string): Promise<SourceFile> {
    return this.#sources.getOrInsertComputed(file, async () => (await this.#read([file]))[0]);
  }

  async #read(files: string[]): Promise<SourceFile[]> {
    const sources = await this.read(files);
    for (const file of files.filter((_, at) => sources[at].failure)) this.unreadable.add(file);
    return sources;
  }
}
