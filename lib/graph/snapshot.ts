import { cyclesOf } from "../protocol/cycles.ts";
import { compareText, sameData } from "../protocol/graph_patch.ts";
import { nameOf, ROOT } from "../protocol/paths.ts";
import type { Graph, WorkspacePackage } from "../protocol/graph.ts";
import { entryPointsOf } from "../languages/javascript/entry_points.ts";
import type { LinkedFile } from "./link.ts";
import type { Resolver } from "../languages/javascript/resolve/resolver.ts";

/** For each file, each specifier as written with the file of the repo that it means. */
export type Resolutions = ReadonlyMap<string, ReadonlyMap<string, string>>;

function workspaceOf({ packages }: Resolver, repoName: string): WorkspacePackage[] {
  return [...Map.groupBy(packages.all, ({ folder }) => folder)]
    .map(([folder, manifests]) => ({
      name: manifests.find(({ name }) => name)?.name ?? (folder === ROOT ? repoName : nameOf(folder)),
      folder,
    }))
    .sort((a, b) => compareText(a.folder, b.folder));
}

/** One state of the repo with every import resolved. It never changes. */
export class Snapshot {
  readonly graph: Graph;
  #resolutions?: Resolutions;

  /** `files` is sorted by path. `similar` has the same resolver, and lends what would come out the same. */
  constructor(
    repoName: string,
    readonly files: ReadonlyMap<string, LinkedFile>,
    readonly resolver: Resolver,
    similar?: Snapshot,
  ) {
    const all = [...files.values()];
    const modules = all.map(({ module }) => module);
    const isAsBefore = ({ module, edges }: LinkedFile): boolean => {
      const before = similar?.files.get(module.id);
      return before?.module.role === module.role && sameData(before.edges, edges);
    };
    const same = all.every(isAsBefore) ? similar?.graph : undefined;
    const edges = same?.edges ?? all.flatMap((file) => file.edges);
    this.graph = {
      modules,
      edges,
      problems: [...resolver.configs.problems, ...all.flatMap(({ problems }) => problems)].sort((a, b) =>
        compareText(a.file, b.file)
      ),
      workspace: similar?.graph.workspace ?? workspaceOf(resolver, repoName),
      entryPoints: same?.entryPoints ?? entryPointsOf(resolver, modules, edges),
      cycles: same?.cycles ??
        { runtime: cyclesOf(edges.filter(({ kind }) => kind !== "type")), withTypes: cyclesOf(edges) },
    };
  }

  resolutions(): Resolutions {
    return this.#resolutions ??= new Map(
      [...this.files].filter(([, { links }]) => links.length > 0).map(([path, { links }]) => {
        // Where a specifier means a declaration file for its types and a script for its values, the script wins.
        const ordered = links.toSorted((a, b) => Number(b.written.kind === "type") - Number(a.written.kind === "type"));
        return [
          path,
          new Map(
            ordered.flatMap(({ written: { specifier, form }, target }) =>
              target.type === "file" && form !== "glob" ? [[specifier, target.path]] : []
            ),
          ),
        ];
      }),
    );
  }
}
