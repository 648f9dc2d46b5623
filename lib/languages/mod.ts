import { javascript } from "./javascript/mod.ts";
import type { Language } from "./language.ts";

const LANGUAGES: Language[] = [javascript];

/** The language that reads a file, if any does. */
export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find((language) => language.owns(path));
}

export function languageWithId(wanted: string): Language {
  const language = LANGUAGES.find(({ id }) => id === wanted);
  if (!language) throw new Error(`Cannot find the language "${wanted}"`);
  return language;
}
