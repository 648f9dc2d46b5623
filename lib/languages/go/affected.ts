import { parentOf } from "../../protocol/paths.ts";
import { nameIn } from "./syntax/file.ts";
import type { Program, Source } from "./types/program.ts";

/** To look for more names than this in every file takes longer than to link them all. */
const MOST_NAMES = 200;

/** The names of the functions and methods that came, went or have another signature. */
function changedFunctions(before: Source | undefined, now: Source | undefined): string[] {
  const [old, fresh] = [before, now].map((file) => new Set(file?.syntax.declares.signatures.split("\n")));
  return [...old.symmetricDifference(fresh)].flatMap((line) => line.split(" ", 1)[0] || []);
}

/** Whether a file uses or declares one of the names. */
function spells({ syntax: { json } }: Source, names: Set<string>): boolean {
  return names.values().some((name) => json.terms.includes(`"${name}"`) || json.declarations.includes(`"${name}"`));
}

/** Whether a file's own types may depend on the functions: through a variable's value, or an interface. */
function passesOn(file: Source, names: Set<string>): boolean {
  const { declared, terms } = file;
  if (declared.some(({ kind, name }) => kind === "requirement" && names.has(name))) return true;
  const variables = declared.filter(({ kind }) => kind === "variable");
  return variables.length > 0 &&
    file.uses().some(([term, position]) =>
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
  const isBroad = names.has("init") || names.size > MOST_NAMES ||
    pairs.some(({ old, fresh }) => old?.syntax.declares.rest !== fresh?.syntax.declares.rest);
  const candidates = isBroad ? files : files.filter((file) => spells(file, names));
  if (candidates.length === 0) return new Set();
  const folders = withImporters(pairs.map(({ path }) => parentOf(path)), now);
  const isReached = ({ path }: Source): boolean => folders.has(parentOf(path));
  const users = candidates.filter(isReached);
  const affected = isBroad || !users.some((file) => passesOn(file, names)) ? users : files.filter(isReached);
  return new Set(affected.map(({ path }) => path));
}
