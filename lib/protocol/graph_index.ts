import { type Edge, type Graph, isSourceCode, type Module } from "./graph.ts";
import { ancestorsOf, isWithin, nameOf, ROOT, tidyPath } from "./paths.ts";
import { firstOf } from "../text/words.ts";

/** A graph with the look-ups that every query needs. It never changes: a new graph gets a new index. */
export class GraphIndex {
  readonly #modules: Map<string, Module>;
  #folders?: Map<string, Module[]>;
  #byStem?: Map<string, string[]>;
  #outgoing?: Map<string, Edge[]>;
  #incoming?: Map<string, Edge[]>;

  constructor(readonly graph: Graph) {
    this.#modules = new Map(graph.modules.map((module) => [module.id, module]));
  }

  module(id: string): Module | undefined {
    return this.#modules.get(id);
  }

  isSource(id: string): boolean {
    return this.module(id)?.role === "source";
  }

  /** Whether the path is a module, a folder that holds one, or the root. */
  has(path: string): boolean {
    return path === ROOT || this.#modules.has(path) || this.modulesIn(path).length > 0;
  }

  /** A path as someone typed it, as the graph spells it. */
  require(typed: string): string {
    const path = this.has(typed) ? typed : tidyPath(typed);
    if (!this.has(path)) throw new Error(this.explainMissing(path));
    return path;
  }

  /** The files and folders with the same name as a path, apart from its extension and letter case. */
  namesakes(path: string): string[] {
    const stem = (id: string): string => nameOf(id).replace(/\.\w+$/, "").toLowerCase();
    this.#byStem ??= Map.groupBy([...this.#modules.keys(), ...this.folders()], stem);
    return this.#byStem.get(stem(path)) ?? [];
  }

  /** Says that a path does not exist, and which ones were perhaps meant. */
  explainMissing(path: string): string {
    const alike = this.namesakes(path);
    const hint = alike.length > 0 ? `; did you mean ${firstOf(alike, 4).join(", ")}?` : "";
    return `"${path}" is not a file or folder of this repo${hint}`;
  }

  /** Every folder that holds a module, the root included. */
  folders(): string[] {
    return [...this.#byFolder().keys()];
  }

  /** The module itself, or every module below a folder. */
  modulesIn(path: string): Module[] {
    const module = this.#modules.get(path);
    return module ? [module] : this.#byFolder().get(path) ?? [];
  }

  /** The edges that leave a file or folder. */
  imports(path: string): Edge[] {
    this.#outgoing ??= Map.groupBy(this.graph.edges, ({ from }) => from);
    return this.#crossing(path, this.#outgoing, "to");
  }

  /** The edges that enter a file or folder. */
  importers(path: string): Edge[] {
    this.#incoming ??= Map.groupBy(this.graph.edges, ({ to }) => to);
    return this.#crossing(path, this.#incoming, "from");
  }

  /** The files, and all that they import by any chain. */
  dependenciesOf(files: Iterable<string>): Set<string> {
    const found = new Set(files);
    for (const file of found) for (const { to } of this.imports(file)) found.add(to);
    return found;
  }

  /** The files, and all that import them by any chain. */
  dependentsOf(files: Iterable<string>): Set<string> {
    const found = new Set(files);
    for (const file of found) for (const { from } of this.importers(file)) found.add(from);
    return found;
  }

  /** The items about source files, then those about tests and the like, each in the order given. */
  sourceFirst<Item>(items: readonly Item[], pathOf: (item: Item) => string): Item[] {
    const isMinor = (item: Item): number => Number((this.module(pathOf(item))?.role ?? "source") !== "source");
    return items.toSorted((a, b) => isMinor(a) - isMinor(b));
  }

  /** The source modules in a folder that source imports at run time, with how often, most first. */
  mostUsed(folder: string): [id: string, importers: number][] {
    const uses = new Map(this.modulesIn(folder).filter(isSourceCode).map(({ id }) => [id, 0]));
    for (const { from, to, kind } of this.graph.edges) {
      const known = uses.get(to);
      if (known !== undefined && kind !== "type" && from !== to && this.isSource(from)) uses.set(to, known + 1);
    }
    return [...uses].filter(([, importers]) => importers > 0).sort((a, b) => b[1] - a[1]);
  }

  /** Whether a barrel or an index file imports it, so that its importers say little about who really uses it. */
  isBehindBarrel(path: string): boolean {
    return this.importers(path).some(({ from }) => this.module(from)?.barrel || /^(index|mod)\./.test(nameOf(from)));
  }

  #crossing(path: string, byModule: Map<string, Edge[]>, farEnd: "from" | "to"): Edge[] {
    if (this.#modules.has(path)) return byModule.get(path)?.slice() ?? [];
    return this.modulesIn(path).flatMap(({ id }) => byModule.get(id) ?? []).filter((edge) =>
      !isWithin(edge[farEnd], path)
    );
  }

  #byFolder(): Map<string, Module[]> {
    if (this.#folders) return this.#folders;
    const folders = new Map<string, Module[]>();
    for (const module of this.graph.modules) {
      for (const folder of ancestorsOf(module.id)) folders.getOrInsert(folder, []).push(module);
    }
    this.#folders = folders;
    return folders;
  }
}
