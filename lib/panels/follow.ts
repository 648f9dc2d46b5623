import { setImmediate } from "node:timers/promises";
import { mapGroup } from "../protocol/groups.ts";
import type { Memory } from "../protocol/panel.ts";
import { isWithin, nameOf, parentOf } from "../protocol/paths.ts";
import { routeSubject } from "../protocol/routes.ts";
import { pathSubject } from "../protocol/subject.ts";
import type { LinesSubject, Subject } from "../protocol/subject_schema.ts";
import { shortHash } from "../repo/mod.ts";
import { destinationOf } from "../repo/diff/mod.ts";
import type { CodeView } from "./code_view.ts";
import { findLines } from "./trace_change.ts";

/** With more uncommitted files than this, only those near a file are compared with it. */
const MOST_UNCOMMITTED = 3000;
/** After reading this many files, the server gets a turn to answer. */
const FILES_PER_TURN = 100;

/** A panel stores a similar file's path as a hash, since that file may be private. */
export function hashPath(path: string): string {
  return shortHash(path, 6);
}

function entryOf(record: Record<string, string> = {}, key: string): string | undefined {
  return Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * The files that share half of a sketch, each with its similarity. To avoid reading the whole repo, only likely results
 * of a rename are compared: uncommitted files, and those of the same name or folder.
 */
export async function filesLike(code: CodeView, path: string, sketch: string): Promise<Map<string, number>> {
  const { index } = code;
  const folder = parentOf(path);
  const uncommitted = await code.renames.newFiles() ?? index.graph.modules.map(({ id }) => id);
  const candidates = new Set([
    ...uncommitted.length > MOST_UNCOMMITTED ? [] : uncommitted,
    ...index.namesakes(path),
    ...index.modulesIn(folder).map(({ id }) => id).filter((id) => parentOf(id) === folder),
  ]);
  const ours = new Set(sketch.split(" "));
  const alike = new Map<string, number>();
  // A data file has no lines.
  for (const [number, id] of [...candidates].filter((id) => id !== path && index.module(id)?.lines).entries()) {
    if ((number + 1) % FILES_PER_TURN === 0) await setImmediate();
    const theirs = new Set((await code.sketch(id))?.split(" "));
    const share = ours.intersection(theirs).size / Math.max(ours.size, theirs.size);
    if (share >= 0.5) alike.set(id, share + (nameOf(id) === nameOf(path) ? 0.01 : 0));
  }
  return alike;
}

/** For a path that git has no record of, as in a shallow clone or before the first commit. */
async function followBySketch(code: CodeView, path: string, memory: Memory): Promise<string | undefined> {
  const sketch = entryOf(memory.sketches, path);
  if (!sketch) {
    const inside = Object.keys(memory.sketches ?? {}).filter((file) => file !== path && isWithin(file, path));
    const moves = await Promise.all(
      inside.map(async (from) => ({ from, to: await followPath(code, from, memory) })),
    );
    return destinationOf(path, moves);
  }
  const [first, second] = [...await filesLike(code, path, sketch)]
    .filter(([id]) => !wasLookalike(memory, path, id)).sort((a, b) => b[1] - a[1]);
  return first?.[1] === second?.[1] ? undefined : first[0];
}

function wasLookalike({ lookalikes }: Memory, path: string, other: string): boolean {
  return entryOf(lookalikes, path)?.split(" ").includes(hashPath(other)) ?? false;
}

/**
 * A file's or folder's present path, or nothing if it was deleted. A similar file that already existed when the path
 * was remembered is never taken for it.
 */
export async function followPath(code: CodeView, path: string, memory: Memory): Promise<string | undefined> {
  if (code.index.has(path)) return path;
  const traced = await code.renames.trace(path, (each) => code.index.has(each));
  if (!traced) return await followBySketch(code, path, memory);
  return traced.to && !wasLookalike(memory, path, traced.to) ? traced.to : undefined;
}

/** Where a range's lines are now, or what they became. Nothing if they were deleted. */
export async function followLines(
  code: CodeView,
  range: LinesSubject,
  { subjectLines }: Memory,
): Promise<LinesSubject | undefined> {
  const source = subjectLines && await code.source(range.path).catch(() => undefined);
  if (!subjectLines || !source) return range;
  const now = findLines(source.hashed, subjectLines, range.start - 1);
  return now && { ...range, start: now.at + 1, end: now.end };
}

/** A path or a group's pattern, with each path in it renamed. */
async function followPart(code: CodeView, part: string, memory: Memory): Promise<string> {
  if (code.index.has(part)) return part;
  const paths: string[] = [];
  mapGroup(part, (path) => {
    paths.push(path);
    return path;
  });
  const renamed = new Map<string, string | undefined>();
  for (const path of paths.filter((path) => !path.endsWith("*"))) {
    renamed.set(path, await followPath(code, path, memory));
  }
  return mapGroup(part, (path) => renamed.get(path) ?? path);
}

/** A subject under today's names and line numbers. What is gone keeps its old ones. */
export async function followSubject(code: CodeView, subject: Subject, memory: Memory = {}): Promise<Subject> {
  const follow = (part: string): Promise<string> => followPart(code, part, memory);
  if (subject.kind === "edge") return { ...subject, from: await follow(subject.from), to: await follow(subject.to) };
  if (subject.kind === "group") {
    const paths: string[] = [];
    for (const part of subject.paths) paths.push(await follow(part));
    return { ...subject, paths };
  }
  const [route] = subject.kind === "route" ? await code.routes(subject.name).catch(() => []) : [];
  if (route) return routeSubject(route);
  const renamed = { ...subject, path: await followPath(code, subject.path, memory) ?? subject.path };
  return renamed.kind === "lines" ? await followLines(code, renamed, memory) ?? renamed : renamed;
}

/** Like `followSubject`, for a thread or a selection. If its lines were deleted, it is about their file. */
export async function currentSubject(code: CodeView, subject: Subject, memory: Memory = {}): Promise<Subject> {
  const followed = await followSubject(code, subject, memory);
  const isDeleted = followed.kind === "lines" && !await followLines(code, followed, memory);
  return isDeleted ? pathSubject(followed.path) : followed;
}
