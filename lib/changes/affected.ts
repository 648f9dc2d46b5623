import type { Content, LiveGraph } from "../graph/mod.ts";
import { compareText, count, firstOf, messageOf } from "../text/words.ts";
import type { ChangedExport, ChangedFile, Changes } from "../protocol/changes.ts";
import type { Graph } from "../protocol/graph.ts";
import type { ExportFingerprint, Site } from "../protocol/symbols.ts";
import type { Symbols } from "../symbols/mod.ts";
import { testsImporting } from "./structure.ts";

/** Each file and each export is a question to the compiler. A change that is larger than this is past reviewing by symbol. */
const MAX_FILES = 200;
const MAX_SEARCHES = 100;

/** The likeliest to break a caller comes first. */
const GRAVITY: ChangedExport["change"][] = ["removed", "signature", "body", "added"];

/** A comparison of the work tree with a base, as far as the graph alone takes it. */
export interface Comparison {
  files: ChangedFile[];
  /** By the path at the base. */
  contents: ReadonlyMap<string, Content>;
  before: Graph;
  now: Graph;
}

export type Affected = Pick<Changes, "exports" | "tests" | "caveats">;

function nearestFirst(tests: Iterable<[string, number]>): string[] {
  return [...new Set([...tests].sort((a, b) => a[1] - b[1] || compareText(a[0], b[0])).map(([file]) => file))];
}

/** The tests that imported what is gone, and are still there. */
function testsOfDeleted({ files, before, now }: Comparison): [string, number][] {
  const gone = files.flatMap(({ file, was, status }) => status === "deleted" ? [file] : was ?? []);
  const present = new Set(gone.length > 0 ? now.modules.map(({ id }) => id) : []);
  return [...testsImporting(before, gone)].filter(([test]) => present.has(test));
}

/** What the change reaches by imports alone, which needs no compiler. */
export function affectedByImports(comparison: Comparison): Affected {
  const tests = testsImporting(comparison.now, comparison.files.map(({ file }) => file));
  return { exports: [], tests: nearestFirst([...tests, ...testsOfDeleted(comparison)]), caveats: [] };
}

function compareExports(file: string, before: ExportFingerprint[], now: ExportFingerprint[]): ChangedExport[] {
  const [old, fresh] = [before, now].map((fingerprints) => new Map(fingerprints.map((one) => [one.name, one])));
  return [...new Set([...fresh.keys(), ...old.keys()])].flatMap((name) => {
    const [was, is] = [old.get(name), fresh.get(name)];
    const change = !was
      ? "added"
      : !is
      ? "removed"
      : was.signature !== is.signature
      ? "signature"
      : was.body !== is.body && "body";
    // The members of a class that came or went as a whole are no news.
    const container = name.split(".")[0];
    const isImplied = container !== name && old.has(container) !== fresh.has(container);
    return change && !isImplied ? [{ file, name, change, untouchedCallers: [] }] : [];
  });
}

/** Asks the compiler about a comparison. A question that fails becomes a caveat, and the others still count. */
class SymbolQueries {
  hasFailed = false;
  readonly #own = new Set<string>();
  /** Each of the compiler's caveats, with the subjects that it came with. */
  readonly #passedOn = new Map<string, string[]>();
  readonly #statuses: Map<string, ChangedFile["status"]>;

  constructor(
    private readonly comparison: Comparison,
    private readonly graph: LiveGraph,
    private readonly symbols: Symbols,
  ) {
    this.#statuses = new Map(comparison.files.map(({ file, status }) => [file, status]));
  }

  first<Item>(items: Item[], most: number, noun: string): Item[] {
    if (items.length > most) this.#own.add(`Uses are traced for the first ${most} of ${count(items.length, noun)}.`);
    return items.slice(0, most);
  }

  async exportsOf({ file, was = file, status }: ChangedFile): Promise<ChangedExport[]> {
    return await this.#ask(file, async () => {
      const texts = [
        this.comparison.contents.get(was)?.read() ?? "",
        status === "deleted" ? "" : await this.graph.source(file),
      ];
      const [before, now] = await Promise.all([
        this.symbols.exportsOf(was, texts[0]),
        this.symbols.exportsOf(file, texts[1]),
      ]);
      return compareExports(file, before, now);
    }) ?? [];
  }

  /** The importers of a deleted file are among the new problems. */
  async untouchedCallers({ file, name, change }: ChangedExport): Promise<Site[]> {
    if (this.#statuses.get(file) === "deleted") return [];
    const symbol = `${file}#${name}`;
    const untouched = (sites: Site[]): Site[] => sites.filter((site) => !this.#statuses.has(site.file));
    return await this.#ask(symbol, async () => {
      if (change === "removed") return untouched(await this.symbols.importersOf(file, name));
      const { sites, unresolved, caveats } = await this.symbols.callers(symbol);
      this.#note(symbol, caveats);
      const unsure = untouched(unresolved).length;
      if (unsure > 0) this.#own.add(`${count(unsure, "untyped call")} in untouched files may also reach ${symbol}.`);
      return untouched(sites);
    }) ?? [];
  }

  /** Each test with its distance, or nothing if the compiler cannot tell. */
  async testsOf({ file, status }: ChangedFile): Promise<[string, number][] | undefined> {
    const impact = status === "deleted" ? undefined : await this.#ask(file, () => this.symbols.impact(file));
    this.#note(file, impact?.caveats ?? []);
    return impact?.tests.map(({ file, distance }) => [file, distance]);
  }

  caveats(): string[] {
    return [
      ...this.#own,
      ...[...this.#passedOn].map(([caveat, subjects]) => `${firstOf(subjects.sort(), 2).join(", ")}: ${caveat}`),
    ].sort();
  }

  #note(subject: string, caveats: string[]): void {
    for (const caveat of caveats) this.#passedOn.getOrInsert(caveat, []).push(subject);
  }

  #ask<Answer>(subject: string, question: () => Promise<Answer>): Promise<Answer | undefined> {
    return question().catch((error) => {
      this.hasFailed = true;
      this.#own.add(`The uses of ${subject} are unknown. ${messageOf(error)}`);
      return undefined;
    });
  }
}

/** The changed exports with the callers that were not touched, and the tests that really use what changed. */
export async function affectedBySymbols(
  comparison: Comparison,
  graph: LiveGraph,
  symbols: Symbols,
): Promise<{ affected: Affected; complete: boolean }> {
  const { files, before, now } = comparison;
  const queries = new SymbolQueries(comparison, graph, symbols);
  const modules = [...before.modules, ...now.modules].filter(({ language, role }) => language && role === "source");
  const sources = new Set(modules.map(({ id }) => id));
  const compared = queries.first(files.filter(({ file }) => sources.has(file)), MAX_FILES, "changed source file");
  const exports = (await Promise.all(compared.map((file) => queries.exportsOf(file)))).flat()
    .sort((a, b) => GRAVITY.indexOf(a.change) - GRAVITY.indexOf(b.change));
  const searched = queries.first(exports.filter(({ change }) => change !== "added"), MAX_SEARCHES, "changed export");
  const [found] = await Promise.all([
    Promise.all(compared.map((file) => queries.testsOf(file))),
    ...searched.map(async (changed) => changed.untouchedCallers = await queries.untouchedCallers(changed)),
  ]);
  const answered = new Set(compared.filter((_, index) => found[index]));
  const byImports = testsImporting(now, files.filter((file) => !answered.has(file)).map(({ file }) => file));
  const tests = nearestFirst([...found.flatMap((some) => some ?? []), ...byImports, ...testsOfDeleted(comparison)]);
  return { affected: { exports, tests, caveats: queries.caveats() }, complete: !queries.hasFailed };
}
