import { tidyPath } from "../protocol/paths.ts";

import { clip, count, firstOf } from "../text/words.ts";
import type { CodeSymbol } from "../protocol/symbols.ts";
import { lastName, obscurity, SymbolSearch } from "./search.ts";
import type { Summaries, Summary } from "./summaries.ts";
import { DEFAULT, EVERYTHING } from "../languages/javascript/syntax/exports.ts";
import { wordPositions } from "../languages/javascript/syntax/nodes.ts";
import type { Workspace } from "../languages/workspace.ts";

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

  constructor(readonly workspace: Workspace, private summaries: Summaries) {}

  /** The summary of a script that can be read. */
  async summary(typed: string): Promise<[file: string, summary: Summary]> {
    const file = this.workspace.index.require(typed);
    if (!this.workspace.isScript(file)) {
      throw new Error(`Cannot read the symbols of "${file}": it is not a JavaScript or TypeScript file`);
    }
    const summary = await this.summaries.of(this.workspace, file);
    if (summary.failure) throw new Error(summary.failure);
    return [file, summary];
  }

  async search(query: string, most: number): Promise<CodeSymbol[]> {
    this.#search ??= this.#symbolsIn(this.workspace.files).then((all) => new SymbolSearch(all, this.workspace.index));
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
      throw new Error(`Cannot find the symbol "${clip(typed, LONGEST_ECHO)}"${suggestion(near.map(idOf))}`);
    }
    const listed = matches.toSorted((a, b) => obscurity(a, this.workspace.index) - obscurity(b, this.workspace.index))
      .map((symbol) => `${idOf(symbol)} (${symbol.kind}, line ${symbol.line})`);
    throw new Error(
      `"${typed}" matches ${count(listed.length, "symbol")}. Name one:\n${rows(firstOf(listed, MOST_LISTED))}`,
    );
  }

  /** Any `#` may be the divider: one can sit in a file's name, or start a private member's. */
  #split(typed: string): [file: string | undefined, name: string] {
    const isModule = (path: string): boolean => [path, tidyPath(path)].some((id) => this.workspace.index.module(id));
    if (isModule(typed)) {
      throw new Error(`"${typed}" is a file: name one of its symbols as FILE#NAME, or ask for its impact`);
    }
    const hashes = [...typed.matchAll(/#/g)].map(({ index }) => index);
    const hash = hashes.find((at) => isModule(typed.slice(0, at))) ??
      hashes.find((at) => at > 0 && typed[at - 1] !== ".");
    return hash === undefined ? [undefined, typed] : [typed.slice(0, hash), typed.slice(hash + 1)];
  }

  async #symbolsIn(files: string[]): Promise<CodeSymbol[]> {
    return [...(await this.summaries.ofAll(this.workspace, files)).values()].flatMap(({ symbols }) => symbols);
  }

  async #anywhere(name: string): Promise<CodeSymbol[]> {
    const scripts = await this.workspace.scripts(this.workspace.files);
    const files = [...scripts].filter(([, { text }]) => wordPositions(text, lastName(name)).length > 0);
    const matches = endingIn(await this.#symbolsIn(files.map(([file]) => file)), name);
    // Nobody who asks for `Scene` means a field of some type that has the same name.
    const major = matches.filter((symbol) => symbol.kind !== "property" || symbol.name === name);
    return major.length > 0 ? major : matches;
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
      const { symbols, exports, links } = await this.summaries.of(this.workspace, file);
      const own = exports.get(wanted);
      if (own) return symbols.find((symbol) => symbol.name === [own, ...members].join("."));
      for (const { specifier, passes } of links) {
        const from = this.workspace.resolutionsOf(file).get(specifier);
        if (!from || !this.workspace.isScript(from)) continue;
        for (const { name, as } of passes.filter(({ as }) => as === wanted || as === EVERYTHING)) {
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
