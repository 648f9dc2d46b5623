import { DEFAULT, EVERYTHING, type Summary } from "../../languages/language.ts";
import type { Workspace } from "../../languages/workspace.ts";
import type { Unused } from "../../protocol/symbols.ts";
import { splitLines, wordPositions } from "../../text/lines.ts";
import type { Readers } from "../readers.ts";
import type { InUse } from "./in_use.ts";

/** Stands for what a wildcard re-export passes on: every name but the default. */
const NAMED = "";

/** Follows each imported name, through barrels, to the module that declares it. */
class UsedExports {
  readonly #used = new Map<string, Set<string>>();
  readonly #queue: [file: string, name: string][] = [];

  /** `summaries` has the modules that are in use. All that the entries export is in use too. */
  constructor(
    private readonly workspace: Workspace,
    private readonly summaries: ReadonlyMap<string, Summary>,
    entries: Iterable<string>,
  ) {
    for (const file of entries) this.#use(file, EVERYTHING);
    for (const [file, summary] of summaries) this.#useImportsOf(file, summary);
    for (const [file, name] of this.#queue) this.#followReexports(file, name);
  }

  has(file: string, name: string): boolean {
    const used = this.#used.get(file);
    return !!used && (used.has(name) || used.has(EVERYTHING) || (name !== DEFAULT && used.has(NAMED)));
  }

  #use(file: string, name: string): void {
    if (this.has(file, name)) return;
    this.#used.getOrInsert(file, new Set()).add(name);
    this.#queue.push([file, name]);
    if (name === DEFAULT && this.summaries.get(file)?.defaultIsWhole) this.#use(file, EVERYTHING);
  }

  #useImportsOf(file: string, { imports }: Summary): void {
    // An edge that takes no name, such as a glob, may use any of them.
    const nameless = new Set(this.workspace.index.imports(file).map(({ to }) => to));
    for (const { specifier, uses } of imports) {
      for (const target of this.workspace.targetsOf(file, specifier)) {
        nameless.delete(target);
        for (const name of uses) this.#use(target, name);
      }
    }
    for (const target of nameless) this.#use(target, EVERYTHING);
  }

  #followReexports(file: string, wanted: string): void {
    const { imports = [], exports } = this.summaries.get(file) ?? {};
    if (exports?.has(wanted)) return;
    for (const { specifier, reexports } of imports) {
      for (const name of reexports.flatMap((reexport) => sourceName(reexport, wanted) ?? [])) {
        for (const target of this.workspace.targetsOf(file, specifier)) this.#use(target, name);
      }
    }
  }
}

/** What a re-export takes from its source module when a name is wanted of the barrel, if anything. */
function sourceName({ name, as }: { name: string; as: string }, wanted: string): string | undefined {
  if (as === EVERYTHING) return wanted === DEFAULT ? undefined : wanted === EVERYTHING ? NAMED : wanted;
  return wanted === as || wanted === EVERYTHING || (wanted === NAMED && as !== DEFAULT) ? name : undefined;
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

/** The exports of some files in use that none of those files uses, and no entry point passes on. */
export async function unusedExports(
  files: string[],
  { workspace, entries }: InUse,
  readers: Readers,
): Promise<Unused["exports"]> {
  const summaries = new Map((await readers.summaries(workspace, files)).map((summary, at) => [files[at], summary]));
  const used = new UsedExports(workspace, summaries, entries);
  const found = await Promise.all(
    [...summaries].map(([file, summary]) => unusedExportsOf(file, summary, used, workspace)),
  );
  return found.flat();
}
