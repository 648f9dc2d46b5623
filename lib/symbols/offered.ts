import { DEFAULT, EVERYTHING } from "../languages/language.ts";
import type { Workspace } from "../languages/workspace.ts";
import type { Readers } from "./readers.ts";

/** A name that can be imported, and where it is declared. */
export interface Offered {
  as: string;
  file: string;
  name: string;
  line: number;
  /** Set for what the language lets its own package use, but marks as not for others, as `_name` in Python. */
  isPrivate?: boolean;
}

/** All that can be imported from each of some modules, seen through its barrels. */
export async function offeredBy(
  modules: string[],
  workspace: Workspace,
  readers: Readers,
): Promise<Map<string, Offered[]>> {
  const known = new Map<string, Map<string, Offered>>();

  async function namesOf(file: string): Promise<Map<string, Offered>> {
    // In a ring of barrels, the one that is met again gives what it has so far.
    const isKnown = known.has(file);
    const names = known.getOrInsert(file, new Map());
    if (isKnown) return names;
    const { exports, imports, symbols } = await readers.summary(workspace, file);
    const byName = new Map(symbols.map((symbol) => [symbol.name, symbol]));
    for (const [as, name] of exports) {
      const { line = 1, exported = true } = byName.get(name) ?? {};
      names.set(as, { as, file, name, line, isPrivate: !exported });
    }
    const passed = imports.filter(({ reexports }) => reexports.length > 0);
    await readers.summaries(workspace, passed.flatMap(({ specifier }) => workspace.targetsOf(file, specifier)));
    for (const { specifier, reexports, line } of passed) {
      const theirs = new Map<string, Offered>();
      for (const from of workspace.targetsOf(file, specifier)) {
        for (const [as, offered] of await namesOf(from)) theirs.getOrInsert(as, offered);
      }
      for (const { name, as } of reexports) {
        if (as !== EVERYTHING) names.set(as, { ...theirs.get(name) ?? { file, name: as, line }, as });
        else for (const [each, offered] of theirs) if (each !== DEFAULT) names.getOrInsert(each, offered);
      }
    }
    return names;
  }

  const offered = new Map<string, Offered[]>();
  await readers.summaries(workspace, modules);
  for (const module of modules) offered.set(module, [...(await namesOf(module)).values()]);
  return offered;
}
