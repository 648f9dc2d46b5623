import { inBatches } from "../async/batches.ts";
import { isStopped } from "../async/worker_thread.ts";
import type { Import, ImportUse, Language, Summary, SymbolReader } from "../languages/language.ts";
import { isMarkup, languageOf, languageReading } from "../languages/mod.ts";
import type { SourceFile, Workspace } from "../languages/workspace.ts";
import { Lines } from "../text/lines.ts";
import { messageOf } from "../text/words.ts";

const FEW = 16;

function failed(failure: string): Summary {
  return { symbols: [], exports: new Map(), imports: [], failure };
}

function notRead(file: string): string {
  return `Cannot read the symbols of "${file}": it is not code, or that language is not read`;
}

export function hasSymbols(file: string): boolean {
  return languageOf(file)?.symbols !== undefined;
}

function hasScripts(file: string): boolean {
  return hasSymbols(file) || isMarkup(file);
}

/** The imports that a framework adds, which the file's own text does not show. */
function implicitUses(imports: Import[], { text }: SourceFile): ImportUse[] {
  const lines = new Lines(text);
  return imports.flatMap(({ specifier, kind, line = 1, implicit }) =>
    implicit
      ? [{ specifier, ...lines.placeOfLine(line), typeOnly: kind === "type", uses: [implicit.name], reexports: [] }]
      : []
  );
}

/** The languages' symbol readers, each started at first use, and the summaries that they have made. */
export class Readers {
  readonly #readers = new Map<Language, Promise<SymbolReader>>();
  readonly #summaries = new WeakMap<SourceFile, { shared?: object; summary: Promise<Summary> }>();

  of(file: string): Promise<SymbolReader> {
    const language = languageReading(file);
    if (!language?.symbols) return Promise.reject(new Error(notRead(file)));
    return this.#readers.getOrInsertComputed(language, language.symbols);
  }

  async summary(workspace: Workspace, file: string, isWanted: boolean = true): Promise<Summary> {
    if (!hasScripts(file)) return failed(notRead(file));
    const [reader, source] = await Promise.all([this.of(file), workspace.source(file)]);
    if (source.failure) return failed(source.failure);
    const [shared, kept] = [workspace.sharedOf(file), this.#summaries.get(source)];
    try {
      const summary = kept && kept.shared === shared
        ? kept.summary
        : reader.summarize(file, source, workspace, isWanted);
      this.#summaries.set(source, { shared, summary });
      const [written, implicit] = [await summary, implicitUses(workspace.importsOf(file), source)];
      return implicit.length > 0 ? { ...written, imports: [...written.imports, ...implicit] } : written;
    } catch (error) {
      // Unless the reader has died, the fault is this file's alone.
      if (isStopped(error)) throw error;
      workspace.unreadable.add(file);
      return failed(`Cannot read "${file}": ${messageOf(error)}`);
    }
  }

  async summaries(workspace: Workspace, files: readonly string[]): Promise<Summary[]> {
    await workspace.sources(files.filter(hasScripts));
    return await inBatches(files, (file) => this.summary(workspace, file, files.length <= FEW));
  }
}
