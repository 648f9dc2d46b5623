import type { Derivation, Sources } from "../languages/http/reader.ts";
import { hashOf, readSource, trySource, Unreadable } from "../repo/mod.ts";
import type { FileState, Update } from "./update.ts";

/** The files as one reader sees them, with a record of what it asked for. */
export interface View extends Sources {
  consulted: Set<string>;
  unreadable: Set<string>;
}

/** The repo's files, and what is derived from the text of each, which is kept until that changes. */
export class SourceCache {
  readonly states = new Map<string, FileState>();
  /** One object for each version of a file, under which its derivations are kept. */
  readonly #keys = new Map<string, { version: string }>();

  /** Gives the files of which something is outdated: by the update, or as it was read in the middle of an edit. */
  apply(update: Update): string[] {
    for (const [path, state] of update) {
      if (state) this.states.set(path, state);
      else this.states.delete(path);
    }
    const stale = this.#stale();
    for (const file of stale) this.#keys.delete(file);
    return [...update.keys(), ...stale];
  }

  /** Whether every file was read as the scan saw it. */
  isAsScanned(): boolean {
    return this.#stale().length === 0;
  }

  /** Derives something from a file before its state is known. Gives the length of its text. */
  deriveAhead<Result>(derivation: Derivation<Result>, root: string, file: string, most: number): number {
    const text = trySource({ root }, file);
    if (text === undefined || text.length > most) return 0;
    this.#derived(derivation, file, () => text);
    return text.length;
  }

  view(root: string, paths: string[], files: string[]): View {
    const [texts, unreadable, consulted] = [new Map<string, string>(), new Set<string>(), new Set(files)];
    const text = (file: string): string =>
      texts.getOrInsertComputed(file, () => {
        consulted.add(file);
        try {
          return this.states.has(file) ? this.states.get(file)?.text ?? readSource({ root }, file) : "";
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error;
          unreadable.add(file);
          return "";
        }
      });
    const derived = <Result>(derivation: Derivation<Result>, file: string): Result => {
      consulted.add(file);
      return this.#derived(derivation, file, text);
    };
    const importsOf: Sources["importsOf"] = (file) => this.states.get(file)?.imports ?? [];
    return { paths, files, text, derived, importsOf, consulted, unreadable };
  }

  #stale(): string[] {
    return [...this.#keys.keys()].filter((file) => this.#keys.get(file)?.version !== this.states.get(file)?.version);
  }

  #derived<Result>({ results, make }: Derivation<Result>, file: string, textOf: Sources["text"]): Result {
    // The key has the version that was read, which an edit since the scan may have made another.
    const key = this.#keys.getOrInsertComputed(file, () => ({ version: hashOf(textOf(file)) }));
    return results.getOrInsertComputed(key, () => make(textOf(file), file));
  }
}
