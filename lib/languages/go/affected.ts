import { parentOf } from "../../protocol/paths.ts";
import { nameIn } from "./syntax/file.ts";
import type { Program, Source } from "./types/program.ts";

/** The names of the functions and methods that came, went or have another signature. */
function changedFunctions(before: Source | undefined, now: Source | undefined): string[] {
  const [old, fresh] = [before, now].map((file) => file?.syntax.declares.signatures ?? []);
  const texts = new Set(old.map(([, text]) => text)).symmetricDifference(new Set(fresh.map(([, text]) => text)));
  return [...old, ...fresh].filter(([, text]) => texts.has(text)).map(([name]) => name);
}

/** Whether a file uses one of the names, or has an interface that asks for one. */
function spells({ syntax: { declarations, terms } }: Source, names: Set<string>): boolean {
  for (const term of terms) {
    const name = nameIn(term);
    if (name !== undefined && names.has(name)) return true;
  }
  return declarations.some(({ kind, name }) => kind === "requirement" && names.has(name));
}

/** Whether a file's own types may depend on the functions: through a variable's value, or an interface. */
function passesOn({ syntax: { declarations, uses, terms } }: Source, names: Set<string>): boolean {
  if (declarations.some(({ kind, name }) => kind === "requirement" && names.has(name))) return true;
  const variables = declarations.filter(({ kind }) => kind === "variable");
  return variables.length > 0 &&
    uses.some(([term, position]) =>
      names.has(nameIn(terms[term]) ?? "") && variables.some(({ start, end }) => start <= position && position < end)
    );
}

/** Some folders, and all that import them by any chain. */
function withImporters(folders: string[], { files }: Program): Set<string> {
  const importers = new Map<string, string[]>();
  for (const { path, imports } of files.values()) {
    for (const { scope } of imports) if (scope) importers.getOrInsert(scope.folder, []).push(parentOf(path));
  }
  const all = new Set(folders);
  for (const folder of all) for (const importer of importers.get(folder) ?? []) all.add(importer);
  return all;
}

/**
 * The files whose links may differ between two states of the same modules. Most edits change only functions, and then
 * reach only the files that spell their names.
 */
export function affectedFiles(before: Program, now: Program): Set<string> {
  const pairs = [...new Set([...before.files.keys(), ...now.files.keys()])]
    .map((path) => ({ path, old: before.files.get(path), fresh: now.files.get(path) }))
    .filter(({ old, fresh }) => old?.syntax !== fresh?.syntax);
  const names = new Set(pairs.flatMap(({ old, fresh }) => changedFunctions(old, fresh)));
  const files = [...now.files.values()];
  // An import that uses no name leads to the files with an `init`.
  const isBroad = names.has("init") ||
    pairs.some(({ old, fresh }) => old?.syntax.declares.rest !== fresh?.syntax.declares.rest);
  const candidates = isBroad ? files : files.filter((file) => spells(file, names));
  if (candidates.length === 0) return new Set();
  const folders = withImporters(pairs.map(({ path }) => parentOf(path)), now);
  const isReached = ({ path }: Source): boolean => folders.has(parentOf(path));
  const users = candidates.filter(isReached);
  const affected = isBroad || !users.some((file) => passesOn(file, names)) ? users : files.filter(isReached);
  return new Set(affected.map(({ path }) => path));
}
