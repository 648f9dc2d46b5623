import type { LiveGraph, Overlay, Snapshot } from "../graph/mod.ts";
import { isMarkup } from "../languages/mod.ts";
import type { ChangedFile, Changes } from "../protocol/changes.ts";
import type { Module } from "../protocol/graph.ts";
import { ifReadable, type Repo, trySource } from "../repo/mod.ts";
import type { Revision } from "../symbols/mod.ts";
import { count } from "../text/words.ts";
import { type BaseContent, type ChangeSet } from "./change_set.ts";
import { type ChangedLines, changedLines } from "./file_diff.ts";

/** What one check of a comparison found. Its lists are joined with those of the others. */
export type Found = Partial<Omit<Changes, "base" | "commits" | "files" | "version">>;

/** Each is parsed on both sides. A larger change is past reviewing by symbol. */
const MAX_SCRIPTS = 1000;

const NO_CODE = /^\s*(\/\/|--\s|\/\*|\*(\s|\/|$)|#(?![\w$])|[()[\]{},;\s]*$)/;

/** What turns the work tree back into the base. */
function overlayOf(files: ChangedFile[], contents: Map<string, BaseContent>, workTree: Snapshot): Overlay {
  // A sparse checkout may lack a file's new content, and a partial clone its old. Its imports then count as the same.
  const comparable = files.filter(({ file, status }) =>
    status !== "modified" || (workTree.files.has(file) && contents.get(file)?.isKnown !== false)
  );
  return new Map([
    ...comparable.map(({ file }) => [file, undefined] as const),
    ...comparable.map(({ file, was = file }) => [was, contents.get(was)] as const),
  ]);
}

/** The files of markup that some scripts have as their templates. */
export function templatesOf(scripts: string[], { index }: Snapshot): string[] {
  return scripts.flatMap((file) => index.imports(file).map(({ to }) => to)).filter(isMarkup);
}

/** The work tree and a base, side by side. Files are named by their path in the work tree unless a name says otherwise. */
export class Comparison {
  readonly #byFile: Map<string, ChangedFile>;
  readonly #renames: Map<string | undefined, string>;
  readonly #lines = new Map<string, ChangedLines>();
  #revision?: Revision;

  private constructor(
    readonly repo: Repo,
    readonly files: ChangedFile[],
    private readonly contents: Map<string, BaseContent>,
    readonly overlay: Overlay,
    readonly before: Snapshot,
    readonly now: Snapshot,
  ) {
    this.#byFile = new Map(files.map((changed) => [changed.file, changed]));
    this.#renames = new Map(files.map(({ file, was }) => [was, file]));
  }

  static async of(repo: Repo, graph: LiveGraph, set: ChangeSet, snapshot: Snapshot): Promise<Comparison> {
    const contents = await set.contents();
    const overlay = overlayOf(set.files, contents, snapshot);
    const { workTree, variant } = await graph.vary(overlay);
    return new Comparison(repo, set.files, contents, overlay, variant, workTree);
  }

  /** The base, as symbol queries take it. */
  get revision(): Revision {
    this.#revision ??= {
      snapshot: this.before,
      texts: new Map([...this.contents].map(([path, { read }]) => [path, ifReadable(read)])),
    };
    return this.#revision;
  }

  /** The changed files that a language reads, on either side, as far as the limit. */
  get scripts(): ChangedFile[] {
    return this.#allScripts().slice(0, MAX_SCRIPTS);
  }

  get caveats(): string[] {
    const { length } = this.#allScripts();
    return length > MAX_SCRIPTS
      ? [`The code of only the first ${count(MAX_SCRIPTS, "changed file")} of ${length} was examined.`]
      : [];
  }

  /** The changed scripts that are source, and are in the work tree. */
  get sources(): string[] {
    return this.scripts.map(({ file }) => file).filter((file) => this.now.files.has(file) && this.isSource(file));
  }

  #allScripts(): ChangedFile[] {
    return this.files.filter(({ file }) => this.moduleOf(file)?.language);
  }

  /** As it is in the work tree, or else as it was at the base. */
  moduleOf(file: string): Module | undefined {
    return this.now.index.module(file) ?? this.before.index.module(this.pathBefore(file));
  }

  isSource(file: string): boolean {
    return this.moduleOf(file)?.role === "source";
  }

  changed(file: string): ChangedFile | undefined {
    return this.#byFile.get(file);
  }

  /** What a path of the base is called now. */
  readonly rename = (was: string): string => this.#renames.get(was) ?? was;

  pathBefore(file: string): string {
    return this.changed(file)?.was ?? file;
  }

  /** Empty for a file that is absent or cannot be read. */
  textNow(file: string): string {
    return this.now.files.has(file) ? trySource(this.repo, file) ?? "" : "";
  }

  textBefore(file: string): string {
    return this.changed(file) ? this.revision.texts.get(this.pathBefore(file)) ?? "" : this.textNow(file);
  }

  lines(file: string): ChangedLines {
    const texts = (): [string, string] => this.changed(file) ? [this.textBefore(file), this.textNow(file)] : ["", ""];
    return this.#lines.getOrInsertComputed(file, () => changedLines(...texts()));
  }

  /** The lines of the work tree at which code, and not just a comment or a bracket, was written or taken away. */
  editedCode(file: string): number[] {
    return this.lines(file).edited.filter(([, text]) => !NO_CODE.test(text)).map(([line]) => line);
  }

  /** Whether the change wrote a line of the work tree. */
  touches({ file, line }: { file: string; line: number }): boolean {
    return this.lines(file).added.has(line);
  }

  /** What the base did not have. Each old item accounts for one present item at most, by the first identity that fits. */
  withoutOld<Item extends { file: string; line: number }>(
    present: Item[],
    old: Item[],
    identities: ((item: Item) => unknown)[],
  ): Item[] {
    // Those on untouched lines are matched first, so that a new copy of an old item is the one that is left.
    present = present.toSorted((a, b) => Number(this.touches(a)) - Number(this.touches(b)));
    for (const identity of identities) {
      const keyOf = (item: Item): string => JSON.stringify(identity(item));
      const unmatched = Map.groupBy(old, keyOf);
      present = present.filter((item) => !unmatched.get(keyOf(item))?.pop());
      old = [...unmatched.values()].flat();
    }
    return present;
  }
}
