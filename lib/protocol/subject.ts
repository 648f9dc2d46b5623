import type { Subject } from "./subject_schema.ts";
import { nameOf, ROOT, tidyPath } from "./paths.ts";

export function pathSubject(path: string): Subject {
  return { kind: "path", path };
}

/** The files and folders that a subject is about. */
export function subjectPaths(subject: Subject): string[] {
  if (subject.kind === "edge") return [subject.from, subject.to];
  return subject.kind === "group" ? subject.paths : [subject.path];
}

function spell(subject: Subject, path: (path: string) => string): string {
  switch (subject.kind) {
    case "path":
      return path(subject.path);
    case "symbol":
      return `${path(subject.path)}#${subject.name}`;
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
  return spell(subject, (path) => path === ROOT ? "Whole repo" : nameOf(path)).replace(" -> ", " → ");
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
  const ends = text.split(" -> ");
  if (ends.length === 2) return { kind: "edge", from: tidy(ends[0]), to: tidy(ends[1]) };
  const [file, name] = splitSymbol(text, (path) => exists(tidy(path))) ?? [];
  if (!(file && exists(tidy(file))) && text.includes(", ")) return { kind: "group", paths: text.split(", ").map(tidy) };
  if (!file || !name) return pathSubject(tidy(text));
  const path = tidy(file);
  const lines = /^L([1-9]\d*)(?:-L?([1-9]\d*))?$/.exec(name);
  return lines
    ? { kind: "lines", path, start: Number(lines[1]), end: Number(lines[2] ?? lines[1]) }
    : { kind: "symbol", path, name };
}
