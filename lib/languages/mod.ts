import type { Role } from "../protocol/graph.ts";
import { go } from "./go/mod.ts";
import { javascript } from "./javascript/mod.ts";
import type { Language } from "./language.ts";
import { python } from "./python/mod.ts";

const LANGUAGES: Language[] = [javascript, python, go];

/** The language that a file is written in, if it is one that we read. */
export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find((language) => language.owns(path));
}

/** The language that reads a file's imports: its own, or one that loads such files, as JavaScript does style sheets. */
export function languageReading(path: string): Language | undefined {
  return languageOf(path) ?? LANGUAGES.find((language) => language.alsoReads?.(path));
}

/** Whether a file holds code of a language that it is not written in, as an HTML page does. */
export function isMarkup(path: string): boolean {
  return !languageOf(path) && languageReading(path)?.alsoReads?.(path) === "scripts";
}

/** Whether some language's own conventions give a path a role. */
export function hasRoleInLanguage(path: string, role: Role): boolean {
  return LANGUAGES.some(({ roles }) => roles[role]?.test(path));
}

/** Tells which of a repo's files some language keeps off the map. */
export function leftOutOf(paths: readonly string[]): (path: string) => boolean {
  const tests = LANGUAGES.flatMap((language) => language.leavesOut?.(paths) ?? []);
  return (path) => tests.some((leavesOut) => leavesOut(path));
}

export function languageWithId(wanted: string): Language {
  const language = LANGUAGES.find(({ id }) => id === wanted);
  if (!language) throw new Error(`Cannot find the language "${wanted}"`);
  return language;
}
