import { formatGroup, LONGEST_PATTERN } from "../protocol/groups.ts";
import { ancestorsOf, parentOf, ROOT } from "../protocol/paths.ts";
import type { Edge, Graph, Module } from "../protocol/graph.ts";
import type { Box } from "./types.ts";
import type { Visible } from "./visible.ts";

/** A node of the folder tree, or a group made of some of one node's children. */
export interface Part {
  id: string;
  kind: Box["kind"];
  path: string;
  /** See `Box.paths`. */
  paths: string[];
  /** Only a group has these: its spelling as a subject, and the folder whose entries it groups. */
  pattern?: string;
  folder?: Part;
  /** Only a group has a name that is not its path. */
  name?: string;
  children: Part[];
  modules: Module[];
  lines: number;
  /** How much it deserves a box of its own: its size, and for a file how connected it is. */
  score: number;
  /** Its imports and importers together. */
  degree: number;
  /** Its imports less its importers: high for what uses others, low for what is used. */
  altitude: number;
  isPackage: boolean;
  /** A group whose children are from several folders. */
  isMixed?: true;
}

export interface Tree {
  root: Part;
  /** By every path of every merged chain. */
  parts: Map<string, Part>;
  edges: Edge[];
  entryPoints: string[];
}

export function joinParts(
  fields: Pick<Part, "id" | "kind" | "path" | "paths" | "name" | "pattern" | "folder">,
  children: Part[],
): Part {
  const sum = (value: (part: Part) => number): number => children.reduce((total, child) => total + value(child), 0);
  const modules = children.flatMap(({ modules }) => modules);
  return {
    ...fields,
    children,
    modules,
    lines: sum(({ lines }) => lines),
    score: sum(({ score }) => score),
    degree: sum(({ degree }) => degree),
    altitude: sum(({ altitude }) => altitude),
    isPackage: false,
  };
}

/** One group of the leftovers of several folders. */
export function mixParts(id: string, name: string, children: Part[]): Part {
  const paths = children.flatMap(({ kind, path, paths }) => kind === "group" ? paths : [path]);
  const pattern = formatGroup({ folder: ROOT, only: paths });
  const spelled = pattern.length <= LONGEST_PATTERN ? pattern : ROOT;
  return { ...joinParts({ id, kind: "group", path: ROOT, paths, name, pattern: spelled }, children), isMixed: true };
}

export function subjectOf({ pattern, path }: Part): string {
  return pattern ?? path;
}

/** In coarse steps, so that an ordinary edit changes no ranking and moves no box. */
function coarse(amount: number): number {
  return 2 ** Math.round(Math.log2(amount + 1));
}

/** The folder tree of the visible modules. A folder with one entry is merged with that entry. */
export function buildTree({ modules, edges }: Visible, { workspace, entryPoints }: Graph): Tree {
  const degrees = new Map<string, number>();
  const altitudes = new Map<string, number>();
  for (const { from, to } of edges) {
    for (const id of [from, to]) degrees.set(id, (degrees.get(id) ?? 0) + 1);
    altitudes.set(from, (altitudes.get(from) ?? 0) + 1).set(to, (altitudes.get(to) ?? 0) - 1);
  }
  const allLines = modules.reduce((sum, { lines }) => sum + coarse(lines), 0);
  const packages = new Set(workspace.map(({ folder }) => folder));
  const parts = new Map<string, Part>();
  const entries = new Map<string, string[]>([[ROOT, []]]);
  for (const module of modules) {
    const { id, lines } = module;
    const score = 1 / modules.length + coarse(lines) / allLines +
      coarse(degrees.get(id) ?? 0) / (2 * edges.length + modules.length);
    parts.set(id, {
      id,
      kind: "file",
      path: id,
      paths: [id],
      children: [],
      modules: [module],
      lines,
      score,
      degree: degrees.get(id) ?? 0,
      altitude: altitudes.get(id) ?? 0,
      isPackage: false,
    });
    for (let path = id;; path = parentOf(path)) {
      const siblings = entries.get(parentOf(path));
      if (siblings) {
        siblings.push(path);
        break;
      }
      entries.set(parentOf(path), [path]);
    }
  }

  function build(path: string): Part {
    const children = (entries.get(path) ?? []).map((entry) => parts.get(entry) ?? build(entry));
    const part = children.length === 1
      ? children[0]
      : joinParts({ id: path, kind: "folder", path, paths: [] }, children);
    part.paths.push(path);
    // People know a package by its own folder, not by the `src` in it.
    if (packages.has(path) && path !== ROOT && part.kind === "folder" && !part.isPackage) {
      Object.assign(part, { id: path, path, isPackage: true });
    }
    parts.set(path, part);
    return part;
  }

  return { root: build(ROOT), parts, edges, entryPoints };
}

/** The part for a path, or for the nearest folder above it that is visible. */
export function nearestPart({ parts, root }: Tree, path: string): Part {
  return [path, ...ancestorsOf(path)].map((at) => parts.get(at)).find((part) => part) ?? root;
}
