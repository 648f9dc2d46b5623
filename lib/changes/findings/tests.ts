import { languageOf } from "../../languages/mod.ts";
import type { ChangedExport, Finding } from "../../protocol/changes.ts";
import type { GraphIndex } from "../../protocol/graph_index.ts";
import { ancestorsOf, nameOf, parentOf } from "../../protocol/paths.ts";
import type { CodeSymbol } from "../../protocol/symbols.ts";
import type { Symbols } from "../../symbols/mod.ts";
import { compareText, count } from "../../text/words.ts";
import type { Comparison, Found } from "../comparison.ts";
import type { Queries } from "../queries.ts";
import { isRunnable, testCommands } from "../test_commands.ts";
import { codes } from "./wording.ts";

type Distances = [test: string, distance: number][];

/** The tests that import any of the files at any remove. Behind a barrel, that is more than really use them. */
function testsImporting(index: GraphIndex, files: string[]): Distances {
  const distances = new Map(files.filter((file) => index.module(file)).map((file) => [file, 0]));
  for (const [file, distance] of distances) {
    for (const { from } of index.importers(file)) if (!distances.has(from)) distances.set(from, distance + 1);
  }
  return [...distances].filter(([file]) => index.module(file)?.role === "test");
}

/** The tests that imported what is gone or has moved. */
function testsOfGone({ files, before, rename }: Comparison): Distances {
  const gone = files.flatMap(({ file, was, status }) => status === "deleted" ? [file] : was ?? []);
  return testsImporting(before.index, gone).map(([test, distance]) => [rename(test), distance]);
}

/** The runnable ones, by distance, and then by how much of its path a test shares with a changed file. */
function testsFound(found: Distances, comparison: Comparison): Found {
  const stemOf = (file: string): string => nameOf(file).replace(/^test_|([._-](test|spec))?\.\w+$/g, "");
  const stems = new Set(comparison.scripts.map(({ file }) => stemOf(file)));
  const folders = new Set(comparison.scripts.flatMap(({ file }) => ancestorsOf(file)));
  const kinship = (test: string): number =>
    Number(stems.has(stemOf(test))) + ancestorsOf(test).filter((folder) => folders.has(folder)).length;
  const below = found.flatMap(([file, distance]): Distances => {
    const language = languageOf(file);
    const modules = language?.tests?.isLoadedForFolder?.(file) ? comparison.now.index.modulesIn(parentOf(file)) : [];
    const tests = modules.filter((one) => one.role === "test" && one.language === language?.id);
    return tests.map(({ id }) => [id, distance + 1]);
  });
  const ranked = [...found, ...below].map(([test, distance]) => ({ test, distance, kinship: kinship(test) }))
    .sort((a, b) => a.distance - b.distance || b.kinship - a.kinship || compareText(a.test, b.test));
  const tests = [...new Set(ranked.map(({ test }) => test))]
    .filter((test) => comparison.now.index.module(test) && isRunnable(test, comparison));
  return { tests, testCommands: testCommands(tests, comparison) };
}

/** The tests that reach the change by imports alone, which needs no compiler. */
export function testsByImports(comparison: Comparison): Found {
  const changed = comparison.files.map(({ file }) => file);
  return testsFound([...testsImporting(comparison.now.index, changed), ...testsOfGone(comparison)], comparison);
}

/** The symbols of a file that hold its edits, and whether some code was edited outside all of them. */
function editedSymbols(file: string, outline: CodeSymbol[], comparison: Comparison): [CodeSymbol[], boolean] {
  const candidates = outline.filter(({ local, kind }) => !local && kind !== "property");
  const lines = comparison.editedCode(file);
  const holders = lines.map((line) => candidates.findLast((one) => one.line <= line && line <= one.endLine));
  const imports = comparison.now.files.get(file)?.imports ?? [];
  const lastImport = Math.max(
    0,
    ...imports.map(({ line = 0 }) => line).filter((line) => line < (candidates[0]?.line ?? 0)),
  );
  const isLoose = lines.some((line, at) => !holders[at] && line > lastImport);
  return [[...new Set(holders)].filter((symbol) => symbol !== undefined), isLoose];
}

function untestedFindings(untested: CodeSymbol[]): Finding[] {
  const names = codes(untested.map(({ name }) => name), 3);
  const text = `No test reaches ${
    untested.length > 1 ? `${count(untested.length, "changed function")}: ` : ""
  }${names}`;
  const places = untested.map(({ file, line, name }) => ({ file, line, note: name }));
  return untested.length > 0 ? [{ kind: "untested", text, places }] : [];
}

/** The tests that really use what changed, and the changed functions that none reaches. `dead` are told of elsewhere. */
export async function testsBySymbols(
  comparison: Comparison,
  exports: ChangedExport[],
  dead: { file: string; name: string }[],
  symbols: Symbols,
  queries: Queries,
): Promise<Found> {
  const { now, files, sources } = comparison;
  const edits = await Promise.all(sources.map(async (file) => {
    const outline = await queries.ask(file, () => symbols.outline(file));
    return outline ? editedSymbols(file, outline.symbols, comparison) : [[], true] satisfies [CodeSymbol[], boolean];
  }));
  const edited = edits.flatMap(([some]) => some);
  const traced = new Set(sources.filter((_, at) => !edits[at][1]));
  const wholes = [
    ...files.map(({ file }) => file).filter((file) => !traced.has(file)),
    // What used a name that is gone no longer leads to it.
    ...exports.filter(({ change }) => change === "removed").flatMap(({ untouchedCallers }) =>
      untouchedCallers.map(({ file }) => file)
    ),
  ];
  const { tests, isTested } = await symbols.testsReaching([
    ...edited.map(({ file, name }) => ({ file, name })),
    ...wholes.map((file) => ({ file })),
  ]);
  const isDead = new Set(dead.map(({ file, name }) => `${file}#${name}`));
  const untested = edited.filter(({ kind, file, name }, at) =>
    (kind === "function" || kind === "method") && !isTested[at] && !isDead.has(`${file}#${name}`)
  );
  const languages = new Set(now.graph.modules.filter(({ role }) => role === "test").map(({ language }) => language));
  return {
    ...testsFound([...tests, ...testsOfGone(comparison)], comparison),
    // Where a language has no tests at all, saying so of each change tells nothing.
    findings: untestedFindings(untested.filter(({ file }) => languages.has(now.index.module(file)?.language))),
    checked: ["tests"],
  };
}
