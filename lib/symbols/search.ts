// Its main file is CommonJS, whose loader is slow to start.
// @ts-types="@leeoniya/ufuzzy"
import uFuzzy from "@leeoniya/ufuzzy/dist/uFuzzy.mjs";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { type CodeSymbol, lastName } from "../protocol/symbols.ts";

const LONGEST_QUERY = 100;

/** Lower for the symbols that people are likelier to mean. */
export function obscurity({ file, kind, exported, local }: CodeSymbol, index: GraphIndex): number {
  return (index.module(file)?.role === "source" ? 0 : 4) + (local ? 2 : exported ? 0 : 1) +
    (kind === "property" ? 2 : 0);
}

/** Finds symbols by a part of their name, by its words (`mut elem`), or despite a slip of the finger. */
export class SymbolSearch {
  readonly #symbols: CodeSymbol[];
  readonly #names: string[];
  readonly #lastNames: string[];
  readonly #fuzzy = new uFuzzy({ intraMode: 1 });

  constructor(symbols: CodeSymbol[], index: GraphIndex) {
    const ranked = symbols.map((symbol) => ({ symbol, rank: obscurity(symbol, index) * 1000 + symbol.name.length }));
    this.#symbols = ranked.sort((a, b) => a.rank - b.rank).map(({ symbol }) => symbol);
    this.#names = this.#symbols.map(({ name }) => name.toLowerCase());
    this.#lastNames = this.#names.map(lastName);
  }

  search(query: string, most: number): CodeSymbol[] {
    const needle = query.trim().toLowerCase();
    if (needle === "" || needle.length > LONGEST_QUERY) return [];
    const [names, lastNames] = [this.#names, this.#lastNames];
    const hits = new Set<number>();
    const tiers = [
      (at: number) => lastNames[at] === needle || names[at] === needle,
      (at: number) => lastNames[at].startsWith(needle),
      (at: number) => lastNames[at].includes(needle),
      (at: number) => names[at].includes(needle),
    ];
    for (const matches of tiers) {
      for (let at = 0; at < names.length && hits.size < most; at++) if (matches(at)) hits.add(at);
    }
    const loose = hits.size < most ? this.#fuzzy.filter(names, query) ?? [] : [];
    return [...new Set([...hits, ...loose.slice(0, most)])].slice(0, most).map((at) => this.#symbols[at]);
  }
}
