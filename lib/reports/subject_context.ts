import type { GraphIndex } from "../protocol/graph_index.ts";
import { ancestorsOf, isWithin, parentOf, ROOT } from "../protocol/paths.ts";
import { subjectPaths } from "../protocol/subject.ts";
import { count, firstOf } from "../text/words.ts";
import type { Module } from "../protocol/graph.ts";
import type { Subject } from "../protocol/subject_schema.ts";

/** A path for Claude to read. An odd one is quoted as JSON, so that it cannot pass for a line of ours. */
export function quotePath(path: string): string {
  return /^[\p{L}\p{N}_@$+=~./()[\]#-]+$/u.test(path)
    ? path
    : JSON.stringify(path).replace(/[\u0085\u2028\u2029]/g, " ");
}

function listLine(label: string, items: string[], most: number): string[] {
  return items.length === 0 ? [] : [`${label}: ${firstOf(items, most).join(", ")}`];
}

/** Each name once, commonest first, with its count where that is more than one. */
function ranked(names: string[]): string[] {
  return [...Map.groupBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length)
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
  const source = index.modulesIn(folder).filter(({ role, kind }) => role === "source" && kind !== "asset");
  const childOf = (id: string): string | undefined =>
    ancestorsOf(id).find((above) => above !== folder && parentOf(above) === folder);
  const children = source.flatMap(({ id }) => childOf(id) ?? []).map((child) => `${child}/`);
  const readme = index.modulesIn(folder).find(({ id }) => parentOf(id) === folder && /(^|\/)readme\.md$/i.test(id));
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
  return [
    module
      ? `${quotePath(path)} is a ${module.role} file of ${count(module.lines, "line")}${
        module.language ? "" : ", with no import data"
      }.`
      : `${path === ROOT ? "The repo has" : `${quotePath(path)} is a folder of`} ${sizeOf(inside)}.`,
    ...module ? [] : folderLines(index, path, most),
    ...neighbourLines(index, path, most),
    ...listLine("Outside packages", packages, most),
  ];
}

/** Enough about a subject for Claude to start reading the right files. */
export function subjectLines(index: GraphIndex, subject: Subject): string[] {
  if (subject.kind === "edge") {
    const pairs = index.imports(subject.from).filter(({ to }) => isWithin(to, subject.to))
      .map(({ from, to }) => `${quotePath(from)} -> ${quotePath(to)}`);
    return pairs.length > 0
      ? listLine("Imports behind this edge", pairs, 12)
      : ["The work tree has no direct import between the two."];
  }
  const paths = subjectPaths(subject);
  return paths.length === 1 ? pathLines(index, paths[0], 12) : [
    ...paths.slice(0, 6).flatMap((path) => pathLines(index, path, 4)),
    ...listLine("Also selected", paths.slice(6).map(quotePath), 60),
  ];
}
