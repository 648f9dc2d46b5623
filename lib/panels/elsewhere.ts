import type { Anchor } from "../protocol/panel.ts";
import type { CodeView } from "./code_view.ts";
import { findLines, type FoundLines, hasWords } from "./trace_change.ts";

/** Code of fewer words than this is too common to be recognised in another file. */
const LEAST_WORDS = 4;
/** So is a line that more files than this have. */
const MOST_FILES = 50;

/** Remembered lines in a file other than the one that was cited. */
export type Match = FoundLines & { path: string };

function wordedLines(lines: string[]): string[] {
  return lines.filter(hasWords).map((line) => line.trim());
}

/** The other code files that have one of the longest lines. Nothing if the lines are too common to tell. */
async function candidates(code: CodeView, path: string, lines: string[]): Promise<string[] | undefined> {
  if ((lines.join("\n").match(/\w+/g)?.length ?? 0) < LEAST_WORDS) return undefined;
  const longest = wordedLines(lines).sort((a, b) => b.length - a.length);
  const ownRole = code.index.module(path)?.role;
  // Docs quote code and tests copy it, so neither is where source has gone.
  const mayHoldIt = (file: string): boolean => {
    const module = code.index.module(file);
    return file !== path && module?.kind !== "asset" && (module?.role === "source" || module?.role === ownRole);
  };
  const found = await Promise.all(longest.slice(0, 2).map((line) => code.filesWith(line)));
  const rare = found.flatMap((files) => files ? [files.filter(mayHoldIt)] : [])
    .filter(({ length }) => length <= MOST_FILES);
  return rare.length > 0 ? [...new Set(rare.flat())] : undefined;
}

async function matchIn(code: CodeView, path: string, anchor: Anchor): Promise<Match[]> {
  const source = await code.source(path).catch(() => undefined);
  if (!source) return [];
  // Code that moves to another file has new neighbours, so only its own lines are compared.
  const { lines } = anchor;
  const found = findLines(source, { lines }, 0);
  if (!found) return [];
  // A line may have gained a word on the way, such as `export`.
  const text = source.lines.slice(found.at, found.end).join("\n");
  const worded = wordedLines(lines);
  const isNearlyAll = worded.filter((line) => text.includes(line)).length > worded.length * 2 / 3;
  return found.isExact || isNearlyAll ? [{ path, ...found }] : [];
}

async function matches(code: CodeView, path: string, anchor: Anchor): Promise<Match[] | undefined> {
  const files = await candidates(code, path, anchor.lines);
  return files && (await Promise.all(files.map((file) => matchIn(code, file, anchor)))).flat();
}

/** Whether no other file has the lines. Only then can they later be said to have moved, and not to be a copy. */
export async function isAlone(code: CodeView, path: string, anchor: Anchor): Promise<boolean> {
  return (await matches(code, path, anchor))?.every(({ isExact }) => !isExact) ?? false;
}

/** The one other file that has the lines, or else the one that has nearly all of them. */
export async function findElsewhere(code: CodeView, path: string, anchor: Anchor): Promise<Match | undefined> {
  if (anchor.alone === false) return undefined;
  const all = await matches(code, path, anchor) ?? [];
  const exact = all.filter(({ isExact }) => isExact);
  const best = exact.length > 0 ? exact : all;
  return best.length === 1 ? best[0] : undefined;
}
