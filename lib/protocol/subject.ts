import type { Module } from "./graph.ts";
import type { GraphIndex } from "./graph_index.ts";
import { groupLabel, modulesOf, parseGroup } from "./groups.ts";
import type { Subject } from "./subject_schema.ts";
import { nameOf, ROOT, tidyPath } from "./paths.ts";
import type { CodeSymbol } from "./symbols.ts";
import { isRouteName } from "./system.ts";

export function pathSubject(path: string): Subject {
  return { kind: "path", path };
}

export function symbolSubject({ file, name, kind }: CodeSymbol): Subject {
  return { kind: kind === "route" ? "route" : "symbol", path: file, name };
}

export function isRepo(subject: Subject): boolean {
  return subject.kind === "path" && subject.path === ROOT;
}

/** The subject that is made of these files, folders and groups. */
export function partsSubject(parts: string[], exists: (path: string) => boolean): Subject {
  const [first] = parts;
  return parts.length === 1 && (exists(first) || !parseGroup(first))
    ? pathSubject(first)
    : { kind: "group", paths: parts };
}

/** The files, folders and groups that a subject is about. */
export function subjectParts(subject: Subject): string[] {
  if (subject.kind === "edge") return [subject.from, subject.to];
  return subject.kind === "group" ? subject.paths : [subject.path];
}

/** The files and folders that hold a subject: for a group, its folder. */
export function subjectPaths(subject: Subject): string[] {
  return "path" in subject ? [subject.path] : subjectParts(subject).map((part) => parseGroup(part)?.folder ?? part);
}

/** The modules that a subject has today, each once. */
export function subjectModules(index: GraphIndex, subject: Subject): Module[] {
  return [...new Set(subjectParts(subject).flatMap((part) => modulesOf(index, part)))];
}

export function partLabel(part: string): string {
  const group = parseGroup(part);
  if (group) return groupLabel(group);
  return part === ROOT ? "Whole repo" : nameOf(part);
}

function spell(subject: Subject, path: (path: string) => string): string {
  switch (subject.kind) {
    case "path":
      return path(subject.path);
    case "symbol":
      return `${path(subject.path)}#${subject.name}`;
    case "route":
      return subject.name;
    case "lines":
      return `${path(subject.path)}#L${subject.start}${subject.end > subject.start ? `-L${subject.end}` : ""}`;
    case "edge":
      return `${path(subject.from)} -> ${path(subject.to)}`;
    case "group":
      return subject.paths.map(path).join(", ");
  }
}

/** The one spelling of a subject in events, tools and panel files. */
export function formatSubject(subject: Subject): string {
  return spell(subject, (path) => path);
}

/** A subject without its folders, for headings and lists. */
export function subjectLabel(subject: Subject): string {
  return spell(subject, partLabel).replace(" -> ", " → ");
}

/** Splits `FILE#NAME`. Any `#` may be the divider: one can sit in a file's name, or start a private member's. */
export function splitSymbol(
  text: string,
  isFile: (path: string) => boolean = () => false,
): [file: string, name: string] | undefined {
  const hashes = [...text.matchAll(/#/g)].map(({ index }) => index).filter((at) => at > 0);
  const hash = hashes.find((at) => isFile(text.slice(0, at))) ?? hashes.find((at) => text[at - 1] !== ".");
  return hash === undefined ? undefined : [text.slice(0, hash), text.slice(hash + 1)];
}

/**
 * Reads what `formatSubject` writes. A file's own name may hold `#`, `, ` or ` -> `, so a path that exists wins over
 * any other reading. The paths of the result need not exist.
 */
export function parseSubject(text: string, exists: (path: string) => boolean): Subject {
  const tidy = (path: string): string => exists(path) ? path : tidyPath(path.trim());
  if (exists(tidy(text))) return pathSubject(tidy(text));
  if (isRouteName(text.trim())) return { kind: "route", path: ROOT, name: text.trim() };
  const ends = text.split(" -> ");
  if (ends.length === 2) return { kind: "edge", from: tidy(ends[0]), to: tidy(ends[1]) };
  const [file, name] = splitSymbol(text, (path) => exists(tidy(path))) ?? [];
  if (!(file && exists(tidy(file))) && text.includes(", ")) return { kind: "group", paths: text.split(", ").map(tidy) };
  if (!file || !name) return partsSubject([tidy(text)], exists);
  const path = tidy(file);
  const lines = /^L([1-9]\d*)(?:-L?([1-9]\d*))?$/.exec(name);
  return lines
    ? { kind: "lines", path, start: Number(lines[1]), end: Number(lines[2] ?? lines[1]) }
    : { kind: "symbol", path, name };
}
