import type { Content, LiveGraph } from "../graph/mod.ts";
import { compareText } from "../model/graph_patch.ts";
import { count, messageOf } from "../model/words.ts";
import type { ChangedExport, ChangedFile, Changes } from "../protocol/changes.ts";
import type { Graph } from "../protocol/graph.ts";
import type { ExportPrint } from "../protocol/symbols.ts";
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

export type Reach = Pick<Changes, "exports" | "tests" | "caveats">;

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
export function reachByImports(comparison: Comparison): Reach {
  const tests = testsImporting(comparison.now, comparison.files.map(({ file }) => file));
  return { exports: [], tests: nearestFirst([...tests, ...testsOfDeleted(comparison)]), caveats: [] };
}

function compareExports(file: string, before: ExportPrint[], now: ExportPrint[]): ChangedExport[] {
  const [old, fresh] = [before, now].map((prints) => new Map(prints.map((print) => [print.name, print])));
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

/** The changed exports with the callers that were not touched, and the tests that really use what changed. */
export async function reachBySymbols(comparison: Comparison, graph: LiveGraph, symbols: Symbols): Promise<Reach> {
  const { files, contents, before, now } = comparison;
  const caveats = new Set<string>();
  const orCaveat = <Answer>(subject: string, ask: () => Promise<Answer>): Promise<Answer | void> =>
    ask().catch((error) => void caveats.add(`The uses of ${subject} are unknown. ${messageOf(error)}`));
  const sources = new Set(
    [...before.modules, ...now.modules].filter(({ kind, role }) => kind === "script" && role === "source").map((
      { id },
    ) => id),
  );
  const scripts = files.filter(({ file }) => sources.has(file));
  const studied = scripts.slice(0, MAX_FILES);
  if (scripts.length > MAX_FILES) {
    caveats.add(`Exports are compared for the first ${MAX_FILES} of ${count(scripts.length, "source file")}.`);
  }

  const exports =
    (await Promise.all(studied.map(({ file, was = file, status }) =>
      orCaveat(file, async () =>
        compareExports(
          file,
          await symbols.exportsOf(was, contents.get(was)?.read() ?? ""),
          status === "deleted" ? [] : await symbols.exportsOf(file, await graph.source(file)),
        ))
    ))).flatMap((changed) => changed ?? []).sort((a, b) => GRAVITY.indexOf(a.change) - GRAVITY.indexOf(b.change));

  const touched = new Set(files.map(({ file }) => file));
  const deleted = new Set(files.filter(({ status }) => status === "deleted").map(({ file }) => file));
  const searched = exports.filter(({ change }) => change !== "added");
  if (searched.length > MAX_SEARCHES) {
    caveats.add(`Callers are listed for the first ${MAX_SEARCHES} of ${count(searched.length, "changed export")}.`);
  }
  const searches = searched.slice(0, MAX_SEARCHES).filter(({ file }) => !deleted.has(file)).map((changed) =>
    orCaveat(`${changed.file}#${changed.name}`, async () => {
      const { file, name, change } = changed;
      const sites = change === "removed"
        ? await symbols.importersOf(file, name)
        : (await symbols.callers(`${file}#${name}`)).sites;
      changed.untouchedCallers = sites.filter((site) => !touched.has(site.file));
    })
  );

  const tests = testsOfDeleted(comparison);
  const unstudied = new Set(touched);
  const impacts = studied.filter(({ file }) => !deleted.has(file)).map(({ file }) =>
    orCaveat(file, async () => {
      for (const test of (await symbols.impact(file)).tests) tests.push([test.file, test.distance]);
      unstudied.delete(file);
    })
  );
  await Promise.all([...searches, ...impacts]);
  return { exports, tests: nearestFirst([...tests, ...testsImporting(now, [...unstudied])]), caveats: [...caveats] };
}
