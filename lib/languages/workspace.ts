import { GraphIndex } from "../protocol/graph_index.ts";

import { nameOf } from "../protocol/paths.ts";
import type { Graph } from "../protocol/graph.ts";

/** What the worker is told about one version of the repo. */
export interface RepoState {
  root: string;
  graph: Graph;
  /** For each script, a value that changes with its text. */
  stamps: Map<string, string>;
  /** File, then specifier, to the file of the repo that it means. */
  resolutions: ReadonlyMap<string, ReadonlyMap<string, string>>;
  /** For each file, the specifiers that lead neither to a file nor to a known package, such as an unknown alias. */
  strays: Map<string, string[]>;
  unreadable: string[];
}

export interface Script {
  /** As it is saved. Empty if it could not be read. */
  text: string;
  /** For a Vue, Svelte or Astro file: its scripts with all else blanked, and their language's extension. */
  embedded?: { text: string; extension: string };
  /** Why it could not be read. */
  failure?: string;
}

export type ReadScripts = (files: string[]) => Promise<Script[]>;

/** Files are read, and asked of the compiler, this many at a time, which bounds open files and message sizes. */
const BATCH = 128;

/** Maps in batches; the work of one batch runs together. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (batch: Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let at = 0; at < items.length; at += BATCH) results.push(...await work(items.slice(at, at + BATCH)));
  return results;
}

/** `button` for `ui/button.tsx` and `ui/button/index.ts`. */
function stemOf(path: string): string {
  return nameOf(path.replace(/(\/index)?(\.\w+)?$/, ""));
}

/** One version of the repo. A file that did not change keeps its `Script` object from one version to the next. */
export class Workspace {
  readonly root: string;
  readonly index: GraphIndex;
  /** The modules that the compiler can read. */
  readonly files: string[];
  /** The scripts whose text is not to be had. One that fails later than the scan is added when it does. */
  readonly unreadable: Set<string>;
  readonly #state: RepoState;
  readonly #read: ReadScripts;
  readonly #scripts = new Map<string, Promise<Script>>();

  constructor(state: RepoState, read: ReadScripts, previous?: Workspace) {
    this.root = state.root;
    this.index = new GraphIndex(state.graph);
    this.files = [...state.stamps.keys()];
    this.unreadable = new Set(state.unreadable);
    this.#state = state;
    this.#read = async (files) => {
      const scripts = await read(files);
      for (const file of files.filter((_, at) => scripts[at].failure)) this.unreadable.add(file);
      return scripts;
    };
    if (!previous) return;
    for (const [file, script] of previous.#scripts) {
      if (state.stamps.has(file) && state.stamps.get(file) === previous.#state.stamps.get(file)) {
        this.#scripts.set(file, script);
      }
    }
  }

  isScript(file: string): boolean {
    return this.#state.stamps.has(file);
  }

  resolutionsOf(file: string): ReadonlyMap<string, string> {
    return this.#state.resolutions.get(file) ?? new Map();
  }

  isStray(file: string, specifier: string): boolean {
    return this.#state.strays.get(file)?.includes(specifier) ?? false;
  }

  /** The files with an import that leads nowhere, yet ends in the name of one of the modules. */
  strayImportersOf(modules: string[]): string[] {
    const stems = new Set(modules.map(stemOf));
    return [...this.#state.strays].filter(([, specifiers]) => specifiers.some((one) => stems.has(stemOf(one)))).map((
      [file],
    ) => file);
  }

  /** The scripts that import a file. */
  importersOf(file: string): string[] {
    return this.index.importers(file).map(({ from }) => from).filter((from) => this.isScript(from));
  }

  /** The files, and all that import them by any chain. */
  dependentsOf(files: string[]): Set<string> {
    const dependents = new Set(files);
    for (const file of dependents) for (const importer of this.importersOf(file)) dependents.add(importer);
    return dependents;
  }

  async scripts(files: readonly string[]): Promise<Map<string, Script>> {
    const entries = await inBatches(files, (batch) => {
      const missing = batch.filter((file) => !this.#scripts.has(file));
      const reading = missing.length > 0 ? this.#read(missing) : Promise.resolve([]);
      missing.forEach((file, index) => this.#scripts.set(file, reading.then((scripts) => scripts[index])));
      return Promise.all(batch.map(async (file): Promise<[string, Script]> => [file, await this.script(file)]));
    });
    return new Map(entries);
  }

  script(file: string): Promise<Script> {
    return this.#scripts.getOrInsertComputed(file, async () => (await this.#read([file]))[0]);
  }
}
