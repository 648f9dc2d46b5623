import { type Content, type LiveGraph, RuleCheck } from "../graph/mod.ts";
import { compareText } from "../model/graph_patch.ts";
import type { BaseChoice, Changes, FileDiff } from "../protocol/changes.ts";
import { diffWorkTree, type Repo, Unreadable } from "../repo/mod.ts";
import type { Symbols } from "../symbols/mod.ts";
import { baseContents } from "./base_files.ts";
import { baseChoices, findBase } from "./bases.ts";
import { diffTexts } from "./file_diff.ts";
import { type Comparison, reachByImports, reachBySymbols } from "./reach.ts";
import { compareStructure, newProblemsOf, newViolationsOf } from "./structure.ts";

/** Compares the work tree with a revision. A base is any revision, or `merge-base`; the default is HEAD. */
export class ChangeReview {
  readonly #rules: RuleCheck;

  constructor(private readonly repo: Repo, private readonly graph: LiveGraph, private readonly symbols: Symbols) {
    this.#rules = new RuleCheck(repo, graph);
  }

  /** With `callers: false` the compiler is left out: there are no `exports`, and `tests` goes by imports alone. */
  async compare(name: string = "HEAD", { callers = true }: { callers?: boolean } = {}): Promise<Changes> {
    const base = await findBase(this.repo, name);
    const [{ differences, caveats }] = await Promise.all([diffWorkTree(this.repo, base.commit), this.graph.snapshot()]);
    const files = differences.map(({ change }) => change).sort((a, b) => compareText(a.file, b.file));
    const contents = await baseContents(this.repo, differences);
    const overlay = new Map<string, Content | undefined>(
      files.filter(({ status }) => status !== "modified").map(({ file }) => [file, undefined]),
    );
    for (const { file, was = file, status } of files) {
      // A sparse checkout may lack a file's new content, and a partial clone its old. Its imports then count as the same.
      const isComparable = this.graph.stamp(file) !== undefined && contents.get(was)?.isKnown !== false;
      if (status !== "modified" || isComparable) overlay.set(was, contents.get(was));
    }
    const { workTree: now, variant: before } = await this.graph.vary(overlay);
    const renames = new Map(files.map(({ file, was }) => [was, file]));
    const rename = (path: string): string => renames.get(path) ?? path;
    const structure = compareStructure(before.graph, now.graph, rename);
    const comparison: Comparison = { files, contents, before: before.graph, now: now.graph };
    const reach = callers ? await reachBySymbols(comparison, this.graph, this.symbols) : reachByImports(comparison);
    const { violations } = await this.#rules.of(now);
    const known = violations.length > 0 ? (await this.#rules.of(before)).violations : [];
    return {
      base,
      files,
      ...structure,
      newViolations: newViolationsOf(known, violations, rename),
      newProblems: newProblemsOf(before.graph.problems, now.graph.problems, rename),
      ...reach,
      caveats: [...caveats, ...structure.caveats, ...reach.caveats],
    };
  }

  async diff(file: string, name: string = "HEAD"): Promise<FileDiff> {
    const { differences } = await diffWorkTree(this.repo, (await findBase(this.repo, name)).commit);
    const difference = differences.find(({ change }) => change.file === file);
    if (!difference) return { file, hunks: [], notice: `It does not differ from ${name}.` };
    const { was = file, status } = difference.change;
    try {
      const before = (await baseContents(this.repo, [difference])).get(was)?.read() ?? "";
      return diffTexts(file, before, status === "deleted" ? "" : await this.graph.source(file));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { file, hunks: [], notice: `Its changes are not shown: ${error.reason}.` };
    }
  }

  bases(): Promise<BaseChoice[]> {
    return baseChoices(this.repo);
  }
}
