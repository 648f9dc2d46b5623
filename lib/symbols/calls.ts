import { EVERYTHING } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import type { Workspace } from "../languages/workspace.ts";
import type { Place } from "../protocol/system.ts";
import type { Callees, Callers, CodeSymbol, Site } from "../protocol/symbols.ts";
import { listed } from "../text/words.ts";
import { idOf } from "./lookup.ts";
import type { Readers } from "./readers.ts";
import { Users } from "./users.ts";

/** Who calls whom in one version of the repo. Each answer is worked out once. */
export class Calls {
  readonly #callers = new Map<string, Promise<Callers>>();
  readonly #callees = new Map<string, Promise<Callees>>();
  readonly #byName = new Map<string, Promise<Map<string, CodeSymbol>>>();
  readonly #hasHiddenUsers = new Map<string, Promise<boolean>>();

  constructor(private readonly workspace: Workspace, private readonly readers: Readers) {}

  async callers(symbol: CodeSymbol): Promise<Callers> {
    const { workspace } = this;
    const { exports } = await this.readers.summary(workspace, symbol.file);
    const names = [...exports].filter(([, own]) => own === symbol.name).map(([as]) => as);
    const [found, whole] = await Promise.all([this.#callersOf(symbol), this.#wholeUsers(symbol.file, names)]);
    const unseen = new Set(whole).difference(new Set(found.sites.map(({ file }) => file)));
    const marked = (site: Site): Site =>
      workspace.index.module(site.file)?.role === "test" ? { ...site, inTest: true } : site;
    return {
      symbol,
      sites: found.sites.map(marked),
      unresolved: found.unresolved.map(marked),
      caveats: [
        ...unseen.size > 0 ? [`Its module is used as one object, which needs no name, in ${listed(unseen)}.`] : [],
        ...found.caveats,
        ...workspace.userCaveats([symbol.file]),
      ],
    };
  }

  callees(symbol: CodeSymbol): Promise<Callees> {
    return this.#callees.getOrInsertComputed(
      `${idOf(symbol)} ${symbol.line}`,
      async () => await (await this.readers.of(symbol.file)).callees(symbol, this.workspace),
    );
  }

  /** A symbol's uses, for a walk that asks about many and needs only to know whether each answer is whole. */
  async usesOf(symbol: CodeSymbol): Promise<{ sites: Site[]; isWhole: boolean }> {
    const [{ sites, unresolved, caveats }, isHidden] = await Promise.all([
      this.#callersOf(symbol),
      symbol.exported && this.#hasHiddenUsers.getOrInsertComputed(symbol.file, (file) => this.#findHiddenUsers(file)),
    ]);
    return { sites, isWhole: unresolved.length + caveats.length === 0 && !isHidden };
  }

  /** The callees of a symbol, or of any other run of lines. */
  async calleesIn(range: CodeSymbol | Place & { endLine: number }): Promise<Omit<Callees, "symbol">> {
    const { file, line, endLine } = range;
    const topLevel: CodeSymbol = { file, name: "", kind: "function", line, endLine, exported: false };
    const { sites, indirect, outside, unresolved, caveats } = await this.callees(
      "kind" in range ? range : await this.symbolAround(range, endLine) ?? topLevel,
    );
    const isInside = (site: Site): boolean => site.line >= line && site.line <= endLine;
    return {
      sites: sites.filter(isInside),
      indirect: indirect.filter(isInside),
      outside: outside.filter(isInside),
      unresolved: unresolved.filter(isInside),
      caveats,
    };
  }

  async symbolNamed(file: string, name: string | undefined): Promise<CodeSymbol | undefined> {
    return name ? (await this.#symbolsOf(file)).get(name) : undefined;
  }

  /** The innermost symbol that holds some lines. */
  async symbolAround({ file, line }: Place, endLine: number = line): Promise<CodeSymbol | undefined> {
    const { symbols } = await this.readers.summary(this.workspace, file);
    return symbols.findLast((symbol) => symbol.line <= line && symbol.endLine >= endLine);
  }

  /** What runs when a class is constructed. Any other callee is its own. */
  async constructorOf(callee: CodeSymbol): Promise<CodeSymbol | undefined> {
    if (callee.kind !== "class") return callee;
    const name = languageOf(callee.file)?.constructorName;
    return name ? await this.symbolNamed(callee.file, `${callee.name}.${name}`) : undefined;
  }

  #symbolsOf(file: string): Promise<Map<string, CodeSymbol>> {
    return this.#byName.getOrInsertComputed(file, async () => {
      const { symbols } = await this.readers.summary(this.workspace, file);
      return new Map(symbols.map((symbol) => [symbol.name, symbol]));
    });
  }

  #callersOf(symbol: CodeSymbol): Promise<Callers> {
    return this.#callers.getOrInsertComputed(
      idOf(symbol),
      async () => await (await this.readers.of(symbol.file)).callers(symbol, this.workspace),
    );
  }

  async #findHiddenUsers(file: string): Promise<boolean> {
    const { exports } = await this.readers.summary(this.workspace, file);
    return (await this.#wholeUsers(file, [...exports.keys()])).length > 0;
  }

  /** The files that use a module as one object, as in `Object.values(all)`, and so need not spell its names. */
  async #wholeUsers(file: string, names: string[]): Promise<string[]> {
    const reader = await this.readers.of(file);
    if (names.length === 0 || !reader.isPlainImport) return [];
    const uses = await new Users(this.workspace, this.readers, () => false).ofExports(file, names);
    return uses.filter(({ name, barrel }) => name === EVERYTHING && !barrel).map(({ file }) => file);
  }
}
