import { crc32 } from "node:zlib";
import type { LiveGraph } from "../graph/mod.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { splitLines } from "../text/lines.ts";
import { nameOf } from "../protocol/paths.ts";
import { parseSubject, subjectPaths } from "../protocol/subject.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { SourceLines } from "./anchors.ts";
import { shortHash } from "../repo/mod.ts";

const SKETCH_SIZE = 12;

/** What is remembered of a file between checks. Its text is not. */
export interface Digest {
  stamp: string | undefined;
  hash: string;
  sketch?: string;
}

/** The smallest hashes of a file's distinct lines. Similar files share most of them. */
function sketchOf({ trimmed }: SourceLines): string {
  const hashes = Uint32Array.from(new Set(trimmed.filter((line) => /\w/.test(line))), (line) => crc32(line));
  return Array.from(hashes.sort().subarray(0, SKETCH_SIZE), (hash) => hash.toString(36)).join(" ");
}

/** The repo's code during one round of checks: each file is read at most once. */
export class CodeView {
  readonly #sources = new Map<string, Promise<SourceLines>>();
  readonly #hashes = new Map<string, Promise<string>>();
  #bySketch?: Promise<Map<string, { part: string; id: string }[]>>;

  constructor(
    private readonly graph: LiveGraph,
    readonly index: GraphIndex,
    private readonly digests: Map<string, Digest>,
  ) {}

  subject(text: string): Subject {
    return parseSubject(text, (path) => this.index.has(path));
  }

  source(path: string): Promise<SourceLines> {
    return this.#sources.getOrInsertComputed(path, () => this.#read(path));
  }

  /** Changes when the code that a subject is about does. Line endings do not count. */
  async subjectHash(subject: Subject): Promise<string> {
    const hashes = subjectPaths(subject).map((path) =>
      this.#hashes.getOrInsertComputed(path, () => this.#hashOf(path))
    );
    return shortHash((await Promise.all(hashes)).join());
  }

  /** What finds a file again after a rename. A folder has none. */
  async sketch(path: string): Promise<string | undefined> {
    return this.index.module(path) && (await this.#digest(path, true)).sketch;
  }

  /** The files that a missing one may have been renamed to, likeliest first: those with half of its sketch. */
  async renamed(path: string, sketch: string): Promise<string[]> {
    const bySketch = await (this.#bySketch ??= this.#sketchAll());
    const parts = sketch.split(" ");
    const shared = Map.groupBy(parts.flatMap((part) => bySketch.get(part) ?? []), ({ id }) => id);
    const score = (id: string): number => (shared.get(id)?.length ?? 0) + (nameOf(id) === nameOf(path) ? 0.5 : 0);
    return [...shared.keys()].filter((id) => score(id) >= parts.length / 2).sort((a, b) => score(b) - score(a));
  }

  async #read(path: string): Promise<SourceLines> {
    return new SourceLines(splitLines(await this.graph.source(path)));
  }

  async #hashOf(path: string): Promise<string> {
    const hashes: string[] = [];
    for (const { id, kind, role } of this.index.modulesIn(path)) {
      if (id === path || (kind !== "asset" && role === "source")) hashes.push((await this.#digest(id)).hash);
    }
    return hashes.sort().join();
  }

  async #sketchAll(): Promise<Map<string, { part: string; id: string }[]>> {
    const parts: { part: string; id: string }[] = [];
    for (const { id } of this.index.graph.modules) {
      for (const part of (await this.sketch(id))?.split(" ") ?? []) if (part) parts.push({ part, id });
    }
    return Map.groupBy(parts, ({ part }) => part);
  }

  async #digest(path: string, sketched = false): Promise<Digest> {
    const stamp = this.graph.stamp(path);
    const known = this.digests.get(path);
    if (known && known.stamp === stamp && (!sketched || known.sketch !== undefined)) return known;
    // A binary or oversize file has no lines to compare; citing one is refused where its source is read.
    const source = await (this.#sources.get(path) ?? this.#read(path)).catch(() => new SourceLines([]));
    const digest = { stamp, hash: shortHash(source.lines.join("\n")), sketch: sketched ? sketchOf(source) : undefined };
    this.digests.set(path, digest);
    return digest;
  }
}
