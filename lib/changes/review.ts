import type { LiveGraph, RuleCheck, Snapshot } from "../graph/mod.ts";
import { compareText } from "../text/words.ts";
import type { BaseChoice, Changes, FileDiff } from "../protocol/changes.ts";
import { type Difference, diffWorkTree, type Repo, Unreadable } from "../repo/mod.ts";
import type { Symbols } from "../symbols/mod.ts";
import { baseContents, overlayOf } from "./base_files.ts";
import { baseChoices, findBase } from "./bases.ts";
import { diffTexts } from "./file_diff.ts";
import { affectedByImports, affectedBySymbols, type Comparison } from "./affected.ts";
import { cachedAffected } from "./affected_cache.ts";
import { compareStructure, newProblemsOf, newViolationsOf } from "./structure.ts";

/** All that a comparison finds without the compiler. */
interface Examined {
  comparison: Comparison;
  findings: Omit<Changes, "base" | "exports" | "tests">;
}

/** Compares the work tree with a revision. A base is any revision, or `merge-base`; the default is HEAD. */
export class ChangeReview {
  /** The page asks again after every rescan, and Claude often asks what the page just did. */
  #last?: Examined & { snapshot: Snapshot; key: string };

  constructor(
    private readonly repo: Repo,
    private readonly graph: LiveGraph,
    private readonly symbols: Symbols,
    private readonly rules: RuleCheck,
  ) {}

  /** With `callers: false` the compiler is left out: there are no `exports`, and `tests` goes by imports alone. */
  async compare(name: string = "HEAD", { callers = true }: { callers?: boolean } = {}): Promise<Changes> {
    const base = await findBase(this.repo, name);
    const [{ differences, caveats }, snapshot] = await Promise.all([
      diffWorkTree(this.repo, base.commit),
      this.graph.current(),
    ]);
    const key = JSON.stringify(differences);
    if (this.#last?.snapshot !== snapshot || this.#last.key !== key) {
      this.#last = { snapshot, key, ...await this.#examine(differences, snapshot) };
    }
    const { comparison, findings } = this.#last;
    const affected = callers
      ? await cachedAffected(
        this.repo,
        snapshot,
        differences,
        () => affectedBySymbols(comparison, this.graph, this.symbols),
      )
      : affectedByImports(comparison);
    return { base, ...findings, ...affected, caveats: [...caveats, ...findings.caveats, ...affected.caveats] };
  }

  async #examine(differences: Difference[], snapshot: Snapshot): Promise<Examined> {
    const files = differences.map(({ change }) => change).sort((a, b) => compareText(a.file, b.file));
    const contents = await baseContents(this.repo, differences);
    const { workTree: now, variant: before } = await this.graph.vary(overlayOf(files, contents, snapshot));
    const renames = new Map(files.map(({ file, was }) => [was, file]));
    const rename = (path: string): string => renames.get(path) ?? path;
    const structure = compareStructure(before.graph, now.graph, rename);
    const { violations } = await this.rules.of(now);
    const known = violations.length > 0 ? (await this.rules.of(before)).violations : [];
    return {
      comparison: { files, contents, before: before.graph, now: now.graph },
      findings: {
        files,
        ...structure,
        // A file that cannot be read may well have its imports still.
        removedEdges: structure.removedEdges.filter(({ from }) => !now.files.get(from)?.facts.unreadable),
        newViolations: newViolationsOf(known, violations, rename),
        newProblems: newProblemsOf(before.graph.problems, now.graph.problems, rename),
      },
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
