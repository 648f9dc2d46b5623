import { tidyPath } from "../protocol/paths.ts";
import { clip, count, firstOf, listed } from "../text/words.ts";
import { type CodeSymbol, lastName } from "../protocol/symbols.ts";
import { obscurity, SymbolSearch } from "./search.ts";
import { hasSymbols, type Readers } from "./readers.ts";
import { DEFAULT, EVERYTHING, type Summary } from "../languages/language.ts";
import { hasWord } from "../text/lines.ts";
import type { Workspace } from "../languages/workspace.ts";
import { splitSymbol } from "../protocol/subject.ts";

const MOST_LISTED = 25;
const MOST_SUGGESTED = 5;
const LONGEST_ECHO = 300;

export function idOf({ file, name }: CodeSymbol): string {
  return `${file}#${name}`;
}

/** One name to a line, whatever characters it has. */
function rows(names: string[]): string {
  return names.map((name) => `  ${name.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}`).join("\n");
}

function suggestion(names: string[]): string {
  return names.length > 0 ? `. Did you mean:\n${rows(names)}` : "";
}

/** Turns what people type into modules and symbols, in one version of the repo. */
export class Lookup {
  #search?: Promise<SymbolSearch>;

  constructor(readonly workspace: Workspace, private readers: Readers) {}

  /** The modules whose symbols are read. */
  get files(): string[] {
    return this.workspace.index.graph.modules.map(({ id }) => id).filter(hasSymbols);
  }

  /** The summary of a module that can be read. */
  async summary(typed: string): Promise<[file: string, summary: Summary]> {
    const file = this.workspace.index.require(typed);
    const summary = await this.readers.summary(this.workspace, file);
    if (summary.failure) throw new Error(summary.failure);
    return [file, summary];
  }

  async search(query: string, most: number): Promise<CodeSymbol[]> {
    this.#search ??= this.#symbolsIn(this.files).then((all) => new SymbolSearch(all, this.workspace.index));
    return (await this.#search).search(query, most);
  }

  /** The one symbol that `FILE#NAME` or a bare name means. */
  async symbol(typed: string): Promise<CodeSymbol> {
    const [file, name] = this.#split(typed);
    const matches = file === undefined ? await this.#anywhere(plain(name)) : await this.#inFile(file, name);
    if (matches.length === 1) return matches[0];
    if (matches.length === 0) {
      const own = file === undefined ? [] : (await this.summary(file))[1].symbols;
      const nearby = new SymbolSearch(own, this.workspace.index).search(lastName(name), MOST_SUGGESTED);
      const near = nearby.length > 0 ? nearby : await this.search(lastName(name), MOST_SUGGESTED);
      const unread = file === undefined ? await this.#unreadMentions(lastName(plain(name))) : "";
      throw new Error(`Cannot find the symbol "${clip(typed, LONGEST_ECHO)}"${unread}${suggestion(near.map(idOf))}`);
    }
    const choices = matches.toSorted((a, b) => obscurity(a, this.workspace.index) - obscurity(b, this.workspace.index))
      .map((symbol) => `${idOf(symbol)} (${symbol.kind}, line ${symbol.line})`);
    throw new Error(
      `"${typed}" matches ${count(choices.length, "symbol")}. Name one:\n${rows(firstOf(choices, MOST_LISTED))}`,
    );
  }

  /** Tells of the code that has a name in it, but whose symbols are not read. */
  async #unreadMentions(name: string): Promise<string> {
    const unread = this.workspace.index.graph.modules.filter(({ id, kind }) => kind !== "asset" && !hasSymbols(id));
    const files = await this.#filesWith(name, unread.map(({ id }) => id));
    return files.length > 0 ? `. The name stands in ${listed(files)}, whose language is not read` : "";
  }

  async #filesWith(word: string, among: string[]): Promise<string[]> {
    const sources = await this.workspace.sources(among);
    return [...sources].filter(([, { text }]) => hasWord(text, word)).map(([file]) => file);
  }

  #split(typed: string): [file: string | undefined, name: string] {
    const isModule = (path: string): boolean => [path, tidyPath(path)].some((id) => this.workspace.index.module(id));
    if (isModule(typed)) {
      throw new Error(`"${typed}" is a file: name one of its symbols as FILE#NAME, or ask for its impact`);
    }
    const [file, name] = splitSymbol(typed, isModule) ?? [];
    return name === undefined ? [undefined, typed] : [file, name];
  }

  async #symbolsIn(files: string[]): Promise<CodeSymbol[]> {
    return (await this.readers.summaries(this.workspace, files)).flatMap(({ symbols }) => symbols);
  }

  async #anywhere(name: string): Promise<CodeSymbol[]> {
    const symbols = await this.#symbolsIn(await this.#filesWith(lastName(name), this.files));
    const matches = endingIn(symbols, name);
    // A field of an interface or a type is no code of its own, so it does not make a name ambiguous.
    const types = new Set(symbols.filter(({ kind }) => kind === "interface" || kind === "type").map(idOf));
    const code = matches.filter((one) => one.kind !== "property" || !types.has(idOf(one).replace(/\.[^.]*$/, "")));
    return code.length > 0 ? code : matches;
  }

  async #inFile(typed: string, name: string): Promise<CodeSymbol[]> {
    const [file, { symbols }] = await this.summary(typed);
    const exact = symbols.filter((symbol) => symbol.name === name);
    if (exact.length > 0) return exact;
    const exported = await this.#exported(file, plain(name));
    return exported ? [exported] : endingIn(symbols, plain(name));
  }

  /** The symbol behind an export, through any barrels. `name` may go on to a member. */
  async #exported(start: string, name: string): Promise<CodeSymbol | undefined> {
    const [head, ...members] = name.split(".");
    const queue = new Map([[`${head}\0${start}`, [start, head]]]);
    for (const [file, wanted] of queue.values()) {
      const { symbols, exports, imports } = await this.readers.summary(this.workspace, file);
      const own = exports.get(wanted);
      if (own) return symbols.find((symbol) => symbol.name === [own, ...members].join("."));
      for (const { specifier, reexports } of imports) {
        const [from] = this.workspace.targetsOf(file, specifier);
        if (!from) continue;
        for (const { name, as } of reexports.filter(({ as }) => as === wanted || as === EVERYTHING)) {
          const there = as === EVERYTHING ? wanted : name === EVERYTHING ? DEFAULT : name;
          queue.set(`${there}\0${from}`, [from, there]);
        }
      }
    }
  }
}

/** `Queue.push` for `Queue.prototype.push()`. */
function plain(name: string): string {
  return name.trim().replace(/\(\)$/, "").replace(".prototype.", ".");
}

function endingIn(symbols: CodeSymbol[], name: string): CodeSymbol[] {
  return symbols.filter((symbol) =>
    [symbol.name, symbol.name.replace(/~\d+/g, "")].some((full) => `.${full}`.endsWith(`.${name}`))
  );
}
