/** What a file is for. Only `source` is on the map until the user asks for more. */
export type Role = "source" | "test" | "example" | "config" | "generated";

/** When two imports join the same pair of modules, the edge takes the first of these that applies. */
export type EdgeKind = "runtime" | "dynamic" | "type";

/** A file of the repo. Its id is its path from the root, with `/`. */
export interface Module {
  id: string;
  role: Role;
  bytes: number;
  lines: number;
  /** `script` has import data, `other` is code in another language, `asset` is anything else. */
  kind: "script" | "other" | "asset";
  /** The id of the language that reads it, such as `javascript`. */
  language?: string;
  /** The outside packages that it imports. */
  packages: string[];
  /** Whether it only passes on what other modules export. */
  barrel?: boolean;
  /** Set where its path, its imports or its use of the standard library show that it is part of a server. */
  serves?: true;
  /** Set where its language could not read or parse all of it, so that it may have more imports. */
  partial?: true;
}

/** Whether a module is the product's own code, and no test, example, config or asset. */
export function isSourceCode({ role, kind }: Module): boolean {
  return role === "source" && kind !== "asset";
}

/** One module importing another. A pair of modules has at most one edge each way. */
export interface Edge {
  from: string;
  to: string;
  kind: EdgeKind;
  /** Set between files that are compiled as one, as those of a Go package are. Such edges alone make no cycle. */
  inPackage?: true;
}

/** Something that could not be read or resolved. */
export interface Problem {
  file: string;
  message: string;
  line?: number;
}

/** A folder with a manifest, such as a package.json. */
export interface WorkspacePackage {
  name: string;
  folder: string;
}

/** Every list is sorted, so equal repos give equal graphs. */
export interface Graph {
  modules: Module[];
  edges: Edge[];
  problems: Problem[];
  workspace: WorkspacePackage[];
  entryPoints: string[];
  /** Sets of modules that all reach each other, largest first. */
  cycles: { runtime: string[][]; withTypes: string[][] };
}

/** A scan in progress. `preview` has the files but no edges, so that folders can be drawn at once. */
export interface ScanProgress {
  done: number;
  total: number;
  preview?: Graph;
}

/** The items of a sorted list that are new or different, and those that are gone. */
export interface ListPatch<Item> {
  put: Item[];
  drop: Item[];
}

/** The difference between a graph and the next one. */
export interface GraphPatch {
  modules: ListPatch<Module>;
  edges: ListPatch<Edge>;
  replace: Partial<Omit<Graph, "modules" | "edges">>;
}

/** A `graphPatch` applies to the last graph. After a `graphFailure`, the next good scan comes as a whole `graph`. */
export type GraphPush =
  | { type: "scan"; progress: ScanProgress }
  | { type: "graph"; graph: Graph }
  | { type: "graphPatch"; patch: GraphPatch }
  | { type: "graphFailure"; message: string };
