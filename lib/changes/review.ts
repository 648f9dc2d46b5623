import type { LiveGraph, Snapshot } from "../graph/mod.ts";
import type { Panels } from "../panels/mod.ts";
import { groupFindings, LAST_LOOK } from "../protocol/changes.ts";
import type { BaseChoice, Changes, Depth, FileDiff, FileList, Topic } from "../protocol/changes.ts";
import { topicLabel } from "../protocol/changes_text.ts";
import { changeContext, HUNKS_PER_TOPIC } from "../reports/changes_context.ts";
import { CacheFile, hashOf, type Repo, Unreadable } from "../repo/mod.ts";
import { baseChoices, commitsSince, findBase } from "./bases.ts";
import { type ChangeSet, changesSince } from "./change_set.ts";
import { Comparison, type Found } from "./comparison.ts";
import { Examination, type Sources } from "./examination.ts";
import { diffTexts } from "./file_diff.ts";
import { listFiles } from "./file_list.ts";
import { notesFound } from "./findings/notes.ts";
import { LastLook } from "./last_look.ts";
import { languageOf } from "../languages/mod.ts";

/** All that the checks depend on: both versions of every file, and the installed packages. */
function keyOf({ files, stamps }: ChangeSet, snapshot: Snapshot): string {
  const versions = [...snapshot.files].map(([path, { facts }]) => `${path} ${facts.version}`);
  return hashOf(JSON.stringify([snapshot.installed, files, [...stamps], versions, snapshot.graph.edges]));
}

function joined(found: Found[]): Required<Found> {
  const all = <Item>(pick: (one: Found) => Item[] | undefined): Item[] => found.flatMap((one) => pick(one) ?? []);
  return {
    findings: groupFindings(all((one) => one.findings)).flatMap(({ findings }) => findings),
    checked: all((one) => one.checked),
    failed: all((one) => one.failed),
    breaks: all((one) => one.breaks),
    addedRoutes: all((one) => one.addedRoutes),
    removedRoutes: all((one) => one.removedRoutes),
    unused: all((one) => one.unused),
    addedEdges: all((one) => one.addedEdges),
    removedEdges: all((one) => one.removedEdges),
    newlyRuntimeEdges: all((one) => one.newlyRuntimeEdges),
    newCycles: all((one) => one.newCycles),
    newPackages: all((one) => one.newPackages),
    newViolations: all((one) => one.newViolations),
    newProblems: all((one) => one.newProblems),
    exports: all((one) => one.exports),
    tests: all((one) => one.tests),
    testCommands: all((one) => one.testCommands),
    caveats: [...new Set(all((one) => one.caveats))],
  };
}

/** Compares the work tree with a base: any revision, `merge-base` or `last-look`. The default is HEAD. */
export class ChangeReview {
  readonly #looks: LastLook;
  /** The page asks at each depth after every rescan, and Claude often asks what the page just did. */
  #last?: { key: string; examination: Promise<Examination> };
  /** What the page last listed, whose diffs it asks for one at a time. */
  #listed?: ChangeSet;

  constructor(
    private readonly repo: Repo,
    private readonly graph: LiveGraph,
    private readonly sources: Sources & { panels: Panels },
  ) {
    this.#looks = new LastLook(repo);
  }

  /** The changed files, which wait for no scan. */
  async files(name: string = "HEAD"): Promise<FileList> {
    let snapshot: Snapshot | undefined;
    this.graph.lastScan().then((last) => {
      snapshot = last;
    }, () => {/* The comparison tells of it. */});
    const set = await this.#changeSet(name);
    this.#listed = set;
    const commits = await commitsSince(this.repo, set.base);
    return { base: set.base, commits, files: listFiles(this.repo, set, snapshot) };
  }

  async compare(name: string = "HEAD", depth: Depth = "callers"): Promise<Changes> {
    const listing = this.#changeSet(name).then((set) => {
      const code = set.files.find(({ file }) => languageOf(file));
      if (code && depth !== "structure") this.sources.symbols.expect(code.file);
      return set;
    });
    const [set, snapshot] = await Promise.all([listing, this.graph.current()]);
    const version = keyOf(set, snapshot);
    const isDeep = set.files.length > 0 && (depth === "findings" || depth === "callers");
    const [commits, found] = await Promise.all([
      commitsSince(this.repo, set.base),
      set.files.length > 0 ? this.#found(set, snapshot, version, depth) : [],
    ]);
    const notes = isDeep ? await notesFound(set.files, this.sources.panels) : {};
    return {
      base: set.base,
      commits,
      files: set.files,
      version,
      ...joined([{ caveats: set.caveats }, ...found, notes]),
    };
  }

  /** Git is not asked again about a file that `files` last gave for that base. */
  async diff(file: string, name: string = "HEAD"): Promise<FileDiff> {
    const set = this.#listed?.base.name === name ? this.#listed : await this.#changeSet(name);
    const changed = set.files.find((one) => one.file === file);
    if (!changed) return { file, hunks: [], notice: `It does not differ from ${name}.` };
    try {
      const before = (await set.contents()).get(changed.was ?? file)?.read() ?? "";
      return diffTexts(file, before, changed.status === "deleted" ? "" : await this.graph.source(file));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { file, hunks: [], notice: `Its changes are not shown: ${error.reason}.` };
    }
  }

  /** What a question about the change is stored with, for the page to show and for Claude to read. */
  async contextOf(name: string, topics: Topic[]): Promise<{ about: string[]; context: string }> {
    const list = await this.files(name);
    const paths = new Set(topics.flatMap(({ ranges }) => ranges.slice(0, HUNKS_PER_TOPIC).map(({ file }) => file)));
    const diffs = await Promise.all([...paths].map((file) => this.diff(file, name)));
    // What Claude does next is then what "since I last looked" shows.
    await this.look().catch(() => {/* That costs only a longer diff next time. */});
    return { about: topics.map(topicLabel), context: changeContext(list, topics, diffs) };
  }

  bases(): Promise<BaseChoice[]> {
    return baseChoices(this.repo);
  }

  /** Makes the work tree as it is now the base `last-look`. */
  look(): Promise<void> {
    return this.#looks.record();
  }

  async #changeSet(name: string): Promise<ChangeSet> {
    return name === LAST_LOOK
      ? await this.#looks.changes()
      : await changesSince(this.repo, await findBase(this.repo, name));
  }

  /** The compiler's part takes longer than all the rest, so its last complete answer is kept on the disk. */
  async #found(set: ChangeSet, snapshot: Snapshot, key: string, depth: Depth): Promise<Found[]> {
    const cache = depth === "structure"
      ? undefined
      : new CacheFile<{ key: string; depth: Depth; found: Found[] }>(this.repo, "changes");
    const cached = await cache?.load();
    if (cached?.key === key && (depth !== "callers" || cached.depth === depth)) return cached.found;
    if (this.#last?.key !== key) {
      const comparison = Comparison.of(this.repo, this.graph, set, snapshot);
      this.#last = { key, examination: comparison.then((made) => new Examination(made, this.sources)) };
    }
    const last = this.#last;
    let isSound = false;
    try {
      const examination = await last.examination;
      const found = await examination.found(depth);
      // An edit during the checks may have been seen by some of them.
      isSound = !examination.hasFailed && (!cache || await this.graph.current() === snapshot);
      if (isSound && depth !== "breaks") await cache?.save({ key, depth, found });
      return found;
    } finally {
      if (!isSound && this.#last === last) this.#last = undefined;
    }
  }
}
