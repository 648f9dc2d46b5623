import { isEdgeShown } from "../map/visible.ts";
import { isReadme } from "../protocol/docs.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { edgesBetween, modulesOf, parseGroup } from "../protocol/groups.ts";
import { ancestorsOf, isWithin, parentOf, ROOT } from "../protocol/paths.ts";
import { subjectParts } from "../protocol/subject.ts";
import { clip, count, firstOf } from "../text/words.ts";
import { type Edge, isSourceCode, type Module } from "../protocol/graph.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { largestGroups } from "./groups.ts";
import { quotePath } from "./quote.ts";

function listLine(label: string, items: string[], most: number): string[] {
  return items.length === 0 ? [] : [`${label}: ${firstOf(items, most).join(", ")}`];
}

/** Each name once, commonest first, with its count where that is more than one. */
function ranked(names: string[]): string[] {
  return largestGroups(names, (name) => name)
    .map(([name, { length }]) => `${quotePath(name)}${length > 1 ? ` (${length})` : ""}`);
}

function sizeOf(modules: Module[]): string {
  const code = modules.filter(({ kind }) => kind !== "asset");
  return `${count(code.length, "code file")}, ${count(code.reduce((sum, { lines }) => sum + lines, 0), "line")}`;
}

function neighbourLines(index: GraphIndex, path: string, most: number): string[] {
  const isTest = (id: string): boolean => index.module(id)?.role === "test";
  const [tests, users] = [true, false].map((wanted) =>
    index.importers(path).map(({ from }) => from).filter((id) => isTest(id) === wanted)
  );
  const used = index.imports(path).filter(({ from }) => from === path || !isTest(from)).map(({ to }) => to);
  // A long list says more by folder than by its first few files.
  const brief = (ids: string[]): string[] =>
    ranked(new Set(ids).size > most * 2 ? ids.map((id) => `${parentOf(id)}/`) : ids);
  return [
    ...listLine("Imports", brief(used), most),
    ...listLine("Imported by", brief(users), most),
    ...index.isBehindBarrel(path) ? ["An index file may pass it on; the impact tool names its real users."] : [],
    ...listLine("Tests that import it", ranked(tests), 4),
  ];
}

function folderLines(index: GraphIndex, folder: string, most: number): string[] {
  const source = index.modulesIn(folder).filter(isSourceCode);
  const childOf = (id: string): string | undefined =>
    ancestorsOf(id).find((above) => above !== folder && parentOf(above) === folder);
  const children = source.flatMap(({ id }) => childOf(id) ?? []).map((child) => `${child}/`);
  const readme = index.modulesIn(folder).find(({ id }) => parentOf(id) === folder && isReadme(id));
  return [
    ...listLine("Readme", readme ? [quotePath(readme.id)] : [], 1),
    ...listLine("Entry points", index.graph.entryPoints.filter((id) => isWithin(id, folder)).map(quotePath), 5),
    ...listLine("Folders (source files)", ranked(children), most),
    ...listLine("Most imported files", index.mostUsed(folder).slice(0, most).map(([id]) => quotePath(id)), most),
  ];
}

/** What a path is, where to start reading it, and what it touches. `most` bounds each list. */
export function pathLines(index: GraphIndex, path: string, most: number): string[] {
  if (!index.has(path)) return [`${quotePath(path)} is not in the work tree; it may have been deleted or renamed.`];
  const module = index.module(path);
  const inside = index.modulesIn(path);
  const packages = ranked(
    inside.filter(({ id, role }) => id === path || role === "source").flatMap(({ packages }) => packages),
  );
  const noImports = module?.language ? "" : ", with no import data";
  return [
    module
      ? `${quotePath(path)} is a ${module.role} file of ${count(module.lines, "line")}${noImports}.`
      : `${path === ROOT ? "The repo has" : `${quotePath(path)} is a folder of`} ${sizeOf(inside)}.`,
    ...module ? [] : folderLines(index, path, most),
    ...neighbourLines(index, path, most),
    ...listLine("Outside packages", packages, most),
  ];
}

/** The map counts run-time imports between source files until the user asks for more, so the others are set apart. */
function edgeLines(index: GraphIndex, from: string, to: string): string[] {
  const all = edgesBetween(index, from, to);
  if (all.length === 0) return ["The work tree has no direct import between the two."];
  const { main = [], others = [] } = Object.groupBy(all, (edge) => isEdgeShown(index, edge, []) ? "main" : "others");
  const pairs = (edges: Edge[]): string[] => edges.map((edge) => `${quotePath(edge.from)} -> ${quotePath(edge.to)}`);
  return [
    ...listLine(`Imports behind this edge (${main.length})`, pairs(main), 12),
    ...listLine(
      `Type-only imports, and those of tests and other files that are not source (${others.length})`,
      pairs(others),
      main.length > 0 ? 4 : 12,
    ),
  ];
}

function partLines(index: GraphIndex, part: string, most: number): string[] {
  if (index.has(part) || !parseGroup(part)) return pathLines(index, part, most);
  const modules = modulesOf(index, part);
  const code = index.sourceFirst(modules.filter(({ kind }) => kind !== "asset"), ({ id }) => id);
  return [
    `${quotePath(clip(part, 200))} is a group on the map, of ${sizeOf(modules)}.`,
    ...listLine("Its files", code.map(({ id }) => quotePath(id)), most * 5),
  ];
}

/** Enough about a subject for Claude to start reading the right files. */
export function subjectLines(index: GraphIndex, subject: Subject): string[] {
  const parts = subjectParts(subject);
  if (subject.kind === "edge") {
    const groups = parts.filter((part) => parseGroup(part));
    return [...edgeLines(index, subject.from, subject.to), ...groups.flatMap((part) => partLines(index, part, 2))];
  }
  return parts.length === 1 ? partLines(index, parts[0], 12) : [
    ...parts.slice(0, 6).flatMap((part) => partLines(index, part, 4)),
    ...listLine("Also selected", parts.slice(6).map(quotePath), 60),
  ];
}
