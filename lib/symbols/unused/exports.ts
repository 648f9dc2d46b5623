import { DEFAULT, EVERYTHING, type Summary } from "../../languages/language.ts";
import type { Workspace } from "../../languages/workspace.ts";

/** Stands for what a wildcard re-export passes on: every name but the default. */
const NAMED = "";

/** Follows each imported name, through barrels, to the module that declares it. */
export class UsedExports {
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
