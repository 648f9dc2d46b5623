import { listed } from "../text/words.ts";
import type { Module } from "./graph.ts";
import type { GraphIndex } from "./graph_index.ts";
import { ROOT } from "./paths.ts";

/** The result of any query. */
export interface Qualified {
  /** What it could not see, a sentence each. Only an answer without any may be read as "there is no more". */
  caveats: string[];
}

function ids(modules: Module[]): string {
  return listed(modules.map(({ id }) => id));
}

function isForeign({ kind }: Module): boolean {
  return kind === "other";
}

/** Why the graph may lack imports that the modules make. */
export function importCaveats(modules: Module[]): string[] {
  const [foreign, partial] = [modules.filter(isForeign), modules.filter(({ partial }) => partial)];
  return [
    ...foreign.length > 0 ? [`The imports of ${ids(foreign)} are unknown, as that language is not read.`] : [],
    ...partial.length > 0 ? [`Not read in full, as too large, unreadable or broken: ${ids(partial)}.`] : [],
  ];
}

/** Whether a module could import one of the targets: one in its own language, or a file that is no code. */
export function couldImport(targets: Module[]): (module: Module) => boolean {
  const code = targets.filter(({ kind }) => kind !== "asset");
  // Languages that are not read have no id, and so count as one. Some of them do import each other.
  const languages = new Set(code.map(({ language }) => language));
  return ({ kind, language }) => kind !== "asset" && (code.length === 0 || languages.has(language));
}

/** Why the graph may lack users of the targets. */
export function userCaveats(index: GraphIndex, targets: Module[]): string[] {
  const foreign = targets.filter(isForeign);
  const partial = index.graph.modules.filter(({ partial }) => partial).filter(couldImport(targets));
  return [
    ...foreign.length > 0 ? [`The users of ${ids(foreign)} are unknown, as that language is not read.`] : [],
    ...targets.length > 0 && targets.every(({ kind }) => kind === "asset")
      ? ["Only imports are followed. A style sheet, a page, a config or running code may also name a file by its path."]
      : [],
    ...importCaveats(partial),
  ];
}

/** Why the graph may lack imports from some modules into others. */
export function dependencyCaveats(sources: Module[], targets: Module[]): string[] {
  if (sources.some(({ language }) => language)) return importCaveats(sources.filter(couldImport(targets)));
  return sources.some(isForeign)
    ? importCaveats(sources)
    : [`Only code is read for imports, so those of ${ids(sources)} are unknown.`];
}

/** Why a file's or folder's lists of imports and importers may be incomplete. */
export function neighbourCaveats(index: GraphIndex, path: string): string[] {
  const modules = index.modulesIn(path);
  const [imports, users] = [importCaveats(modules), path === ROOT ? [] : userCaveats(index, modules)];
  return [...new Set([...imports, ...users])];
}
