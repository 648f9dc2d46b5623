import type { Summary } from "../../languages/language.ts";
import type { Workspace } from "../../languages/workspace.ts";
import type { Module } from "../../protocol/graph.ts";
import type { Unused } from "../../protocol/symbols.ts";
import { splitLines, wordPositions } from "../../text/lines.ts";
import { count, listed } from "../../text/words.ts";
import type { Readers } from "../readers.ts";
import { Doubts } from "./doubts.ts";
import { UsedExports } from "./exports.ts";

/** Only source is judged. Stylesheets and the like are used in too many ways that are no import. */
function isJudged({ kind, role }: Module): boolean {
  return kind === "script" && role === "source";
}

/** The files that look unused but may not be, with why. One that is spared may name others in turn. */
async function doubtfulFiles(
  workspace: Workspace,
  entries: string[],
  starts: string[],
): Promise<ReadonlyMap<string, string>> {
  const { index } = workspace;
  const { modules } = index.graph;
  const sure = index.dependenciesOf(entries);
  const unreached = modules.filter((module) => isJudged(module) && !sure.has(module.id)).map(({ id }) => id);
  if (unreached.length === 0) return new Map();
  const doubts = new Doubts(workspace, unreached);
  await doubts.addOwn(starts);
  const searched = new Set<Module>();
  while (true) {
    const reached = index.dependenciesOf([...sure, ...doubts.reasons.keys()]);
    const next = modules.filter((module) => !searched.has(module) && (!isJudged(module) || reached.has(module.id)));
    if (next.length === 0) return doubts.reasons;
    await doubts.addMentions(next);
    for (const module of next) searched.add(module);
  }
}

async function unusedExportsOf(
  file: string,
  { exports, symbols, usedImplicitly }: Summary,
  used: UsedExports,
  workspace: Workspace,
): Promise<Unused["exports"]> {
  const unused = [...exports].filter(([name, own]) => !used.has(file, name) && !usedImplicitly?.includes(own));
  if (unused.length === 0) return [];
  const { text } = await workspace.source(file);
  const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
  const lines = splitLines(text);
  return unused.map(([name, own]) => {
    const { line = 1, kind } = byName.get(own) ?? {};
    // The call that makes a value may register it somewhere, as `const save = register(…)` does.
    const isMadeByCall = kind === "variable" && /=\s*(await\s+|new\s+)?[\w$.]+[<(]/.test(lines[line - 1] ?? "");
    return { file, name, line, ...(isMadeByCall || wordPositions(text, own).length > 1) && { usedInFile: true } };
  });
}

function caveatsOf({ index: { graph } }: Workspace, reached: Set<string>, leftOut: Unused["leftOut"]): string[] {
  const unread = graph.modules.filter(({ kind, role }) => kind === "other" && role === "source").map(({ id }) => id);
  const troubled = graph.problems.map(({ file }) => file).filter((file) => reached.has(file));
  return [
    ...troubled.length > 0 ? [`Some imports are unknown, and may use what is listed, in ${listed(troubled)}.`] : [],
    ...leftOut.length > 0 ? [`Left out, as perhaps in use with no import: ${count(leftOut.length, "file")}.`] : [],
    ...unread.length > 0 ? [`Not judged, as their language is not read: ${listed(unread)}.`] : [],
  ];
}

/** The files and exports that no entry point reaches. `loaded` are the entry points that the languages know of. */
export async function unusedCode(loaded: string[], workspace: Workspace, readers: Readers): Promise<Unused> {
  const { index } = workspace;
  const { modules } = index.graph;
  const known = [...loaded, ...modules.filter((module) => module.language && !isJudged(module)).map(({ id }) => id)];
  const starts = loaded.filter((file) => index.isSource(file));
  const doubtful = await doubtfulFiles(workspace, known, starts);
  const entries = [...known, ...doubtful.keys()];
  const reached = index.dependenciesOf(entries);
  const files = [...reached].sort();
  const summaries = new Map((await readers.summaries(workspace, files)).map((summary, at) => [files[at], summary]));
  const used = new UsedExports(workspace, summaries, entries);
  const exports = await Promise.all(
    [...summaries].map(([file, summary]) => unusedExportsOf(file, summary, used, workspace)),
  );
  const leftOut = [...doubtful].map(([file, reason]) => ({ file, reason }));
  return {
    files: modules.filter((module) => isJudged(module) && !reached.has(module.id))
      .map(({ id, lines }) => ({ file: id, lines })),
    exports: exports.flat(),
    leftOut,
    caveats: caveatsOf(workspace, reached, leftOut),
  };
}
