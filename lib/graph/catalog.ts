import { inSlices } from "../async/batches.ts";
import type { Syntax } from "../languages/language.ts";
import { languageReading } from "../languages/mod.ts";
import { CacheFile, type FileStatus, readSource, type Repo } from "../repo/mod.ts";
import { type Content, examine, type Facts } from "./facts.ts";
import { ParserPool } from "./parser_pool.ts";
import { readersFor } from "./projects.ts";

/** How many files of other revisions and earlier edits keep their syntax. */
const SPARE_SYNTAX = 5000;
const SYNTAX_PER_PART = 200;

interface Entry {
  /** Absent for a file that was read so soon after a write that another could have gone unnoticed. */
  stamp?: string;
  detail?: string;
  facts: Facts;
}

/** Is told how much of the parsing is done, from 0 to 1. */
type OnProgress = (share: number) => void;

/** Knows what files contain, and reads and parses only what it has not seen. One call must end before the next. */
export class Catalog implements Disposable {
  readonly parsers: ParserPool;
  readonly #cache: CacheFile<{ files: [string, Entry][]; syntax: [string, Syntax][] }>;
  #files = new Map<string, Entry>();
  /** By `codeKey`, so a moved file, or an edit of what is not parsed, needs no parsing. */
  #syntax = new Map<string, Syntax>();
  #loading?: Promise<void>;
  #unsaved = false;

  constructor(private readonly repo: Repo, mayBlock: boolean) {
    this.parsers = new ParserPool(mayBlock);
    this.#cache = new CacheFile(repo, "scan");
  }

  load(): Promise<void> {
    this.#loading ??= this.#cache.loadParts().then((parts) => {
      this.#files = new Map(parts.flatMap(({ files }) => files));
      this.#syntax = new Map(parts.flatMap(({ syntax }) => syntax));
    });
    return this.#loading;
  }

  /** Whether it has seen no file yet, so that the next scan will parse them all. */
  get isEmpty(): boolean {
    return this.#files.size === 0;
  }

  syntaxOf(facts: Facts | undefined): Syntax | undefined {
    return facts?.codeKey === undefined ? undefined : this.#syntax.get(facts.codeKey);
  }

  /** The facts of the work tree's files. A file that has not changed gives the same object as before. */
  async ofWorkTree(
    statuses: ReadonlyMap<string, FileStatus>,
    details: ReadonlyMap<string, string>,
    onProgress?: OnProgress,
  ): Promise<Map<string, Facts>> {
    const known = this.#files;
    const stale = [...statuses].filter(([path, { stamp }]) =>
      known.get(path)?.stamp !== stamp || known.get(path)?.detail !== details.get(path)
    );
    const fresh = await this.of(
      stale.map((
        [path, status],
      ) => [path, { ...status, detail: details.get(path), read: () => readSource(this.repo, path) }]),
      onProgress,
    );
    for (const [path, facts] of fresh) {
      const [before, status] = [known.get(path)?.facts, statuses.get(path)];
      known.set(path, {
        stamp: status?.isSettled ? status.stamp : undefined,
        detail: details.get(path),
        facts: before?.version === facts.version && before.bytes === facts.bytes && before.codeKey === facts.codeKey
          ? before
          : facts,
      });
    }
    this.#unsaved ||= fresh.size > 0 || known.size > statuses.size;
    const all = new Map<string, Facts>();
    for (const [path, { facts }] of known) {
      if (statuses.has(path)) all.set(path, facts);
      else known.delete(path);
    }
    this.#forgetSpareSyntax();
    return all;
  }

  /** The facts of any files, such as a revision's. */
  async of(contents: [string, Content][], onProgress?: OnProgress): Promise<Map<string, Facts>> {
    const readers = await readersFor(contents.map(([path]) => path));
    const all = new Map<string, Facts>();
    const added = new Set<string>();
    let parsed = 0;
    const keep = (key: string) => (syntax: Syntax): void => {
      this.#syntax.set(key, syntax);
      this.#unsaved = true;
      parsed++;
      if (parsed % 100 === 0) onProgress?.(parsed / added.size * all.size / contents.length);
    };
    await inSlices(contents, ([path, content]) => {
      const language = languageReading(path);
      const { facts, code } = examine(path, content, language && readers.get(language));
      const key = facts.codeKey;
      all.set(path, facts);
      if (!language || !code || !key || this.#syntax.has(key) || added.has(key)) return;
      added.add(key);
      this.parsers.add(language.id, { code, done: keep(key) });
    }).finally(() => this.parsers.finish());
    return all;
  }

  #forgetSpareSyntax(): void {
    if (this.#syntax.size <= this.#files.size + SPARE_SYNTAX) return;
    const used = new Set([...this.#files.values()].map(({ facts }) => facts.codeKey));
    const oldestFirst = [...this.#syntax.keys()].filter((key) => !used.has(key));
    for (const key of oldestFirst.slice(0, -SPARE_SYNTAX / 2)) this.#syntax.delete(key);
  }

  async save(): Promise<void> {
    if (!this.#unsaved) return;
    this.#unsaved = false;
    const [files, syntax] = [[...this.#files], [...this.#syntax]];
    const parts = Array.from({ length: Math.ceil(syntax.length / SYNTAX_PER_PART) }, (_, at) => ({
      files: [],
      syntax: syntax.slice(at * SYNTAX_PER_PART, (at + 1) * SYNTAX_PER_PART),
    }));
    await this.#cache.save({ files, syntax: [] }, ...parts);
  }

  [Symbol.dispose](): void {
    this.parsers[Symbol.dispose]();
  }
}
