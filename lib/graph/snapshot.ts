import type { Language } from "../languages/language.ts";
import { cyclesOf } from "../protocol/cycles.ts";
import type { Graph } from "../protocol/graph.ts";
import { GraphIndex } from "../protocol/graph_index.ts";
import { sameData } from "../protocol/graph_patch.ts";
import { compareText } from "../text/words.ts";
import { rankEntryPoints } from "./entry_points.ts";
import type { LinkedFile } from "./link.ts";
import type { KeptLinker, Projects } from "./projects.ts";

/** One state of the repo with every import resolved. It never changes. */
export class Snapshot {
  readonly graph: Graph;
  #index?: GraphIndex;
  #loadedFiles?: string[];

  /** `files` is sorted by path. `similar` has the same projects, and lends what would come out the same. */
  constructor(
    readonly files: ReadonlyMap<string, LinkedFile>,
    readonly projects: Projects,
    readonly linkers: ReadonlyMap<Language, KeptLinker>,
    similar?: Snapshot,
  ) {
    const all = [...files.values()];
    const modules = all.map(({ module }) => module);
    const isAsBefore = ({ module, edges, linker }: LinkedFile): boolean => {
      const before = similar?.files.get(module.id);
      return before?.module.role === module.role && before.linker === linker && sameData(before.edges, edges);
    };
    const same = all.every(isAsBefore) ? similar?.graph : undefined;
    const edges = same?.edges ?? all.flatMap((file) => file.edges);
    const problems = [...projects.context.configs.problems, ...all.flatMap((file) => file.problems)];
    this.graph = {
      modules,
      edges,
      problems: problems.sort((a, b) => compareText(a.file, b.file)),
      workspace: projects.packages,
      entryPoints: same?.entryPoints ??
        rankEntryPoints([...linkers.values()].map(({ linker }) => linker.entryPoints()), modules, edges),
      cycles: same?.cycles ??
        { runtime: cyclesOf(edges.filter(({ kind }) => kind !== "type")), withTypes: cyclesOf(edges) },
    };
  }

  /** Changes when packages are installed or removed, and with them what a compiler finds. */
  get installed(): string {
    return this.projects.installed;
  }

  /** The files that are in use though nothing may import them. */
  get loadedFiles(): string[] {
    this.#loadedFiles ??= [...this.linkers.values()].flatMap(({ linker }) => linker.loadedFiles());
    return this.#loadedFiles;
  }

  get index(): GraphIndex {
    this.#index ??= new GraphIndex(this.graph);
    return this.#index;
  }
}
