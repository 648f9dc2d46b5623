import { setImmediate } from "node:timers/promises";
import { type FileStatus, readSource, type Repo } from "../repo/mod.ts";
import { CacheFile } from "../repo/cache.ts";
import { Extractor } from "./parser_pool.ts";
import type { Head } from "../languages/javascript/extract/head.ts";
import type { Extracted } from "../languages/javascript/extract/import.ts";
import { type Content, examine, type Facts } from "./facts.ts";

/** How many heads of other revisions and earlier edits keep their imports. */
const SPARE_HEADS = 5000;
const SLICE_MS = 10;

interface Entry {
  /** Absent for a file that was read so soon after a write that another could have gone unnoticed. */
  stamp?: string;
  facts: Facts;
}

/** Is told how much of the parsing is done, from 0 to 1. */
type OnProgress = (share: number) => void;

/** Calls `visit` for each item, and lets the event loop run now and then so that the server keeps answering. */
export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let [visited, due] = [0, performance.now() + SLICE_MS];
  for (const item of items) {
    visit(item);
    if (++visited % 16 !== 0 || performance.now() < due) continue;
    await setImmediate();
    due = performance.now() + SLICE_MS;
  }
}

/** Knows what files contain, and reads and parses only what it has not seen. One call must end before the next. */
export class Catalog implements Disposable {
  readonly extractor: Extractor;
  readonly #cache: CacheFile<{ files: [string, Entry][]; imports: [string, Extracted][] }>;
  #files = new Map<string, Entry>();
  /** By the hash of a head, so a moved file, or an edit below the imports, needs no parsing. */
  #imports = new Map<string, Extracted>();
  #loading?: Promise<void>;
  #unsaved = false;

  constructor(private readonly repo: Repo, mayBlock: boolean) {
    this.extractor = new Extractor(mayBlock);
    this.#cache = new CacheFile(repo, "scan");
  }

  load(): Promise<void> {
    return this.#loading ??= this.#cache.load().then((saved) => {
      this.#files = new Map(saved?.files);
      this.#imports = new Map(saved?.imports);
      if (!saved) this.extractor.warmUp();
    });
  }

  importsOf({ head }: Facts): Extracted {
    return (head === undefined ? undefined : this.#imports.get(head)) ?? [];
  }

  /** The facts of the work tree's files. A file that has not changed gives the same object as before. */
  async ofWorkTree(statuses: ReadonlyMap<string, FileStatus>, onProgress?: OnProgress): Promise<Map<string, Facts>> {
    const known = this.#files;
    const stale = [...statuses].filter(([path, { stamp }]) => known.get(path)?.stamp !== stamp);
    const fresh = await this.of(
      stale.map(([path, status]) => [path, { ...status, read: () => readSource(this.repo, path) }]),
      onProgress,
    );
    for (const [path, facts] of fresh) {
      const [before, status] = [known.get(path)?.facts, statuses.get(path)];
      known.set(path, {
        stamp: status?.isSettled ? status.stamp : undefined,
        facts: before?.version === facts.version && before.bytes === facts.bytes ? before : facts,
      });
    }
    this.#unsaved ||= fresh.size > 0 || known.size > statuses.size;
    const all = new Map<string, Facts>();
    for (const [path, { facts }] of known) {
      if (statuses.has(path)) all.set(path, facts);
      else known.delete(path);
    }
    this.#forgetSpareHeads();
    return all;
  }

  /** The facts of any files, such as a revision's. */
  async of(contents: [string, Content][], onProgress?: OnProgress): Promise<Map<string, Facts>> {
    const imports = this.#imports;
    const all = new Map<string, Facts>();
    const heads = new Map<string, Head>();
    await inSlices(contents, ([path, content]) => {
      const { facts, head } = examine(path, content);
      all.set(path, facts);
      if (head && facts.head && !imports.has(facts.head)) heads.set(facts.head, head);
    });
    let done = 0;
    await this.extractor.extract(heads, (key, extracted) => {
      imports.set(key, extracted);
      this.#unsaved = true;
      if (++done % 100 === 0) onProgress?.(done / heads.size);
    });
    return all;
  }

  #forgetSpareHeads(): void {
    const [files, imports] = [this.#files, this.#imports];
    if (imports.size <= files.size + SPARE_HEADS) return;
    const used = new Set([...files.values()].map(({ facts }) => facts.head));
    const oldestFirst = [...imports.keys()].filter((head) => !used.has(head));
    for (const head of oldestFirst.slice(0, -SPARE_HEADS / 2)) imports.delete(head);
  }

  async save(): Promise<void> {
    if (!this.#unsaved) return;
    this.#unsaved = false;
    await this.#cache.save({ files: [...this.#files], imports: [...this.#imports] });
  }

  [Symbol.dispose](): void {
    this.extractor[Symbol.dispose]();
  }
}
