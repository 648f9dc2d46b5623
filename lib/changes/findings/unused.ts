import type { ChangedExport, ChangedFile, Place } from "../../protocol/changes.ts";
import type { Dead, Symbols } from "../../symbols/mod.ts";
import { distinct } from "../../text/distinct.ts";
import { hasWord, Lines, wordPositions } from "../../text/lines.ts";
import type { Comparison, Found } from "../comparison.ts";
import { findingsOn } from "./wording.ts";

/** Functions that a language calls by itself. */
const ENTRY = /^(main|init|_|__\w+__)$/;

const DECLARES = /^(export|(async )?def|class|func|type)\b/;

/** Private functions whose name now stands in their file just once. */
async function uncalledHelpers(comparison: Comparison, symbols: Symbols): Promise<Dead[]> {
  const files = comparison.sources;
  const offered = await symbols.offered(files);
  const found = await Promise.all(files.map(async (file) => {
    const [before, now] = [comparison.textBefore(file), comparison.textNow(file)];
    const names = offered.get(file) ?? [];
    // A script with no imports or exports shares its functions with the page that loads it.
    if (names.length === 0 && comparison.now.files.get(file)?.imports.length === 0) return [];
    const open = new Set(names.filter(({ isPrivate }) => !isPrivate).map(({ name }) => name));
    const { symbols: all = [] } = await symbols.outline(file).catch(() => undefined) ?? {};
    const lines = new Lines(now);
    const isUsedElsewhere = (name: string): boolean =>
      comparison.now.index.importers(file).some(({ from }) => hasWord(comparison.textNow(from), name));
    // A decorator may register a function, which is then never called by name.
    const isDecorated = (line: number): boolean =>
      [line - 1, line].some((at) => lines.placeOfLine(at).snippet.startsWith("@"));
    return all.filter(({ name, kind, local, line }) =>
      kind === "function" && !local && !open.has(name) && !ENTRY.test(name) && wordPositions(now, name).length === 1 &&
      wordPositions(before, name).length !== 1 && !isDecorated(line) && !isUsedElsewhere(name)
    );
  }));
  return found.flat();
}

/** Names come before files, and a file that is named like many others goes with its folder. */
function named(dead: Dead[], { now }: Comparison): [string, Place[]][] {
  const labelOf = (file: string): string =>
    file.split("/").slice(now.index.namesakes(file).length > 1 ? -2 : -1).join("/");
  return dead.toSorted((a, b) => Number(!a.name) - Number(!b.name))
    .map(({ file, name, line }) => [name && name !== "default" ? name : labelOf(file), [{ file, line }]]);
}

/** New code that nothing uses, and old code whose last use the change took away. */
export async function unusedFound(comparison: Comparison, exports: ChangedExport[], symbols: Symbols): Promise<Found> {
  const { scripts, before, now } = comparison;
  // The search reads the text of every module, so it is made only where a name came or an import lost one.
  const losesNames = ({ file, was = file }: ChangedFile): boolean => {
    const lines = new Lines(comparison.textNow(file));
    const imports = before.files.get(was)?.edges.length ?? 0;
    const isLost = (word: string): boolean => {
      const [first, ...others] = wordPositions(lines.text, word);
      if (first === undefined) return imports > 0;
      const isOnlyDeclared = others.length === 0 && DECLARES.test(lines.place(first).snippet);
      return isOnlyDeclared && wordPositions(comparison.textBefore(file), word).length > 1;
    };
    const removed = [...comparison.lines(file).removed.values()].join(" ").match(/[\p{ID_Continue}$]+/gu);
    return imports > (now.files.get(file)?.edges.length ?? 0) || [...new Set(removed)].some(isLost);
  };
  const mayDiffer = exports.some(({ change }) => change === "added") || before.projects !== now.projects ||
    scripts.some(losesNames);
  const edited = new Map(comparison.files.map(({ file, was = file }) => [file, was]));
  const dead = [
    ...mayDiffer ? await symbols.newlyUnused(edited, comparison.revision) : [],
    ...await uncalledHelpers(comparison, symbols),
  ];
  const isNew = ({ file, name }: Dead): boolean =>
    comparison.changed(file)?.status === "added" ||
    (!!name && !hasWord(comparison.textBefore(file), name));
  const deadFiles = new Set(dead.filter(({ name }) => !name).map(({ file }) => file));
  const reported = distinct(dead, ({ file, name }) => `${file}#${name}`)
    .filter(({ file, name }) => !name || !deadFiles.has(file));
  const { unused = [], orphaned = [] } = Object.groupBy(reported, (one) => isNew(one) ? "unused" : "orphaned");
  const offered = await symbols.offered([...deadFiles]);
  const names = reported.map(({ file, name }) => {
    const all = name ? [name] : offered.get(file)?.map(({ as }) => as) ?? [];
    return (all.length > 0 ? all : ["*"]).map((name) => ({ file, name }));
  });
  return {
    unused: names.flat(),
    findings: [
      ...findingsOn("unused", named(unused, comparison), (names) => `Nothing uses the new ${names}`),
      ...findingsOn("orphaned", named(orphaned, comparison), (names) => `Nothing uses ${names} any more`),
    ],
    checked: ["unused code"],
  };
}
