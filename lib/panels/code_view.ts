import { crc32 } from "node:zlib";
import type { LiveGraph, Snapshot } from "../graph/mod.ts";
import { isSourceCode } from "../protocol/graph.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { modulesOf } from "../protocol/groups.ts";
import { parseSubject, subjectParts } from "../protocol/subject.ts";
import { requireRoutes } from "../protocol/routes.ts";
import type { PathSubject, Subject } from "../protocol/subject_schema.ts";
import type { Route, System } from "../protocol/system.ts";
import { type Repo, shortHash } from "../repo/mod.ts";
import { type PastMoves, Renames } from "../repo/diff/mod.ts";
import type { TextSearch } from "../search/mod.ts";
import type { Symbols } from "../symbols/mod.ts";
import type { LiveSystem } from "../system/mod.ts";
import { splitLines } from "../text/lines.ts";
import { SourceLines } from "./anchors.ts";

const SKETCH_SIZE = 12;
const LONGEST_SEARCH = 200;

/** What is kept of a file between checks, in place of its text. */
interface Digest {
  stamp: string | undefined;
  hash: string;
  sketch?: string;
}

/** A MinHash sketch: the smallest hashes of a file's distinct lines. Similar files share most of them. */
function sketchOf({ trimmed }: SourceLines): string {
  const hashes = Uint32Array.from(new Set(trimmed.filter((line) => /\w/.test(line))), (line) => crc32(line));
  return Array.from(hashes.sort().subarray(0, SKETCH_SIZE), (hash) => hash.toString(36)).join(" ");
}

/** What is worth keeping from one round of checks to the next. */
export class CodeCache {
  readonly digests = new Map<string, Digest>();
  readonly #renames = new WeakMap<Snapshot, Renames>();
  readonly #searches = new WeakMap<Snapshot, Map<string, Promise<string[] | undefined>>>();
  readonly #past: PastMoves = new Map();

  constructor(
    private readonly repo: Repo,
    readonly graph: LiveGraph,
    private readonly texts: TextSearch,
    readonly system: LiveSystem,
  ) {}

  renamesAt(snapshot: Snapshot): Renames {
    return this.#renames.getOrInsertComputed(snapshot, () => new Renames(this.repo, this.#past));
  }

  filesWith(snapshot: Snapshot, text: string): Promise<string[] | undefined> {
    const pattern = `/${RegExp.escape(text.slice(0, LONGEST_SEARCH))}/`;
    return this.#searches.getOrInsertComputed(snapshot, () => new Map()).getOrInsertComputed(
      pattern,
      () => this.texts.search(snapshot, pattern, 0).then(({ files }) => files.map(({ file }) => file), () => undefined),
    );
  }
}

/** The repo's code during one round of checks: each file is read at most once. */
export class CodeView {
  readonly index: GraphIndex;
  readonly renames: Renames;
  readonly #sources = new Map<string, Promise<SourceLines>>();
  readonly #hashes = new Map<string, Promise<string>>();

  /** Without `symbols`, whatever needs the compiler or the routes is left for a later round. */
  constructor(private readonly cache: CodeCache, private readonly snapshot: Snapshot, readonly symbols?: Symbols) {
    this.index = snapshot.index;
    this.renames = cache.renamesAt(snapshot);
  }

  subject(text: string): Subject {
    return parseSubject(text, (path) => this.index.has(path));
  }

  /** What a citation or an arrow's end names. An edge or a group is no place, so it is read as a path. */
  place(target: string): PathSubject {
    const subject = this.subject(target);
    return "path" in subject ? subject : { kind: "path", path: target };
  }

  source(path: string): Promise<SourceLines> {
    return this.#sources.getOrInsertComputed(path, () => this.#read(path));
  }

  system(): Promise<System> {
    return this.cache.system.of(this.snapshot);
  }

  /** The routes of a name, or none in a round that leaves them for later. It fails if the repo serves none. */
  async routes(name: string): Promise<Route[]> {
    return this.symbols ? requireRoutes(await this.system(), name) : [];
  }

  /** The files that hold a text. Nothing if the search failed. */
  filesWith(text: string): Promise<string[] | undefined> {
    return this.cache.filesWith(this.snapshot, text);
  }

  /** Changes when the code that a subject is about does. Line endings do not count. */
  async subjectHash(subject: Subject): Promise<string> {
    const hashes = subjectParts(subject).map((path) =>
      this.#hashes.getOrInsertComputed(path, () => this.#hashOf(path))
    );
    return shortHash((await Promise.all(hashes)).join());
  }

  /** The hashes by which a file is found after a rename. A folder has none. */
  async sketch(path: string): Promise<string | undefined> {
    return this.index.module(path) && (await this.#digest(path, true)).sketch;
  }

  async #read(path: string): Promise<SourceLines> {
    return new SourceLines(splitLines(await this.cache.graph.source(path)));
  }

  async #hashOf(path: string): Promise<string> {
    const hashes: string[] = [];
    for (const module of modulesOf(this.index, path)) {
      if (module.id === path || isSourceCode(module)) hashes.push((await this.#digest(module.id)).hash);
    }
    return hashes.sort().join();
  }

  async #digest(path: string, sketched = false): Promise<Digest> {
    const stamp = this.cache.graph.stamp(path);
    const known = this.cache.digests.get(path);
    if (known && known.stamp === stamp && (!sketched || known.sketch !== undefined)) return known;
    // A binary or oversize file has no lines to compare; citing one is refused where its source is read.
    const source = await (this.#sources.get(path) ?? this.#read(path)).catch(() => new SourceLines([]));
    const digest = { stamp, hash: shortHash(source.lines.join("\n")), sketch: sketched ? sketchOf(source) : undefined };
    this.cache.digests.set(path, digest);
    return digest;
  }
}
