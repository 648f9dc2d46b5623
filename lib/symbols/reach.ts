import { DEFAULT, type Summary } from "../languages/language.ts";
import type { Workspace } from "../languages/workspace.ts";
import { type CodeSymbol, lastName } from "../protocol/symbols.ts";
import { isMinified, Lines, wordPositions } from "../text/lines.ts";
import type { Readers } from "./readers.ts";
import { WordIndex } from "../text/word_index.ts";

/** Names are followed through this many files, each of which must be parsed. From there on, imports are. */
const MOST_PARSED = 40;

const PASSES_ALL = /^[^\S\n]*export\s*\*|^from \S+ import \*|\bexports\s*=.*\brequire\(|\.\.\.require\(/m;
const TAKES_WHOLE = /\bimport\s*(\*\s*as\b|\()|\brequire\(|\.(glob|context)\(/;

/** A symbol, or without a name all of a file. */
export interface Code {
  file: string;
  name?: string;
}

export interface Reach {
  /** Each with how many steps lie between it and the nearest start. */
  tests: [file: string, distance: number][];
  /** For each start, whether any test reaches it. */
  isTested: boolean[];
}

function idOf({ file, name = "" }: Code): string {
  return `${name}\0${file}`;
}

/**
 * Finds the tests that can run some code. It goes by names and asks no type checker, which takes a fraction of the time
 * of `impact`. It errs towards too many tests, so code that it finds none for has none.
 */
export class TestSearch {
  readonly #parsed = new Set<string>();
  readonly #passesAll = new Map<string, boolean>();
  readonly #takesWhole = new Map<string, boolean>();
  /** By language, the words that follow a dot. */
  readonly #members = new Map<string, Promise<WordIndex>>();

  constructor(private readonly workspace: Workspace, private readonly readers: Readers) {}

  async from(starts: Code[]): Promise<Reach> {
    const visits = new Map(starts.map((code) => [idOf(code), { code, distance: 0, uses: new Set<string>() }]));
    for (let ring = [...visits.values()]; ring.length > 0;) {
      const users = await Promise.all(ring.map(({ code, distance }) => this.#usersOf(code, distance)));
      ring = ring.flatMap(({ code: used, distance }, at) =>
        users[at].flatMap((code) => {
          const isNew = !visits.has(idOf(code));
          const visit = visits.getOrInsert(idOf(code), { code, distance: distance + 1, uses: new Set() });
          visit.uses.add(idOf(used));
          return isNew ? [visit] : [];
        })
      );
    }
    const tests = [...visits.values()].filter(({ code }) => this.#isTest(code.file));
    const tested = new Set(tests.map(({ code }) => idOf(code)));
    for (const id of tested) visits.get(id)?.uses.forEach((used) => tested.add(used));
    return {
      tests: tests.map(({ code, distance }) => [code.file, distance]),
      isTested: starts.map((code) => tested.has(idOf(code))),
    };
  }

  #isTest(file: string): boolean {
    return this.workspace.index.module(file)?.role === "test";
  }

  /** The code that was edited is always read. */
  #mayParse(file: string, distance: number): boolean {
    if (this.#isTest(file)) return false;
    const { barrel, bytes = 0, lines = 0 } = this.workspace.index.module(file) ?? {};
    if (barrel) return true;
    if (distance > 0 && isMinified(bytes, lines)) return false;
    if (distance === 0 || this.#parsed.size < MOST_PARSED) this.#parsed.add(file);
    return this.#parsed.has(file);
  }

  async #usersOf({ file, name }: Code, distance: number): Promise<Code[]> {
    const { workspace } = this;
    if (!name) return workspace.index.module(file) ? workspace.importersOf(file).map((file) => ({ file })) : [];
    if (distance > 1 && this.#parsed.size >= MOST_PARSED) return [{ file }];
    const summary = await this.readers.summary(workspace, file);
    const [word, container] = [lastName(name), name.split(".").slice(0, -1).join(".")];
    const others = container ? await this.#mentioning(word, file) : await this.#importing(file, name, summary);
    const found = await Promise.all(
      [...new Set([file, ...others])].map((user) => this.#holders(user, word, user !== file, distance)),
    );
    const users = found.flat().filter((user) => user.file !== file || user.name !== name);
    // A constructor, a `render` or a decorated handler runs when what holds it is used.
    const isImplicit = container
      ? users.length === 0 || /^(constructor|__\w+__)$/.test(word)
      : summary.usedImplicitly?.includes(name);
    return isImplicit ? [...users, { file, name: summary.symbols.find((one) => one.name === container)?.name }] : users;
  }

  /** A method may be called through an interface, from a file that does not import its own. */
  async #mentioning(member: string, file: string): Promise<string[]> {
    const { workspace } = this;
    const members = await this.#members.getOrInsertComputed(
      workspace.index.module(file)?.language ?? "",
      async (language) =>
        new WordIndex(await workspace.sources(workspace.filesOf(language)), (text, at) => text[at - 1] === "."),
    );
    return members.pathsWith(member);
  }

  /** The importers that spell a name, also behind wildcards. Their texts tell that, so none is parsed. */
  async #importing(file: string, name: string, { exports, imports }: Summary): Promise<string[]> {
    const { workspace } = this;
    const passed = imports.flatMap(({ reexports }) => reexports).map(({ as }) => as).filter((as) => as === name);
    const names = [...passed, ...[...exports].filter(([, own]) => own === name).map(([as]) => as)];
    if (names.length === 0) return [];
    // Under another name, such as `default`, any importer may be a user.
    if (names.some((as) => as !== name || as === DEFAULT)) return workspace.importersOf(file);
    const [users, wholes, modules] = [new Set<string>(), new Set<string>(), new Set([file])];
    for (const module of modules) {
      for (const [importer, { text }] of await workspace.sources(workspace.importersOf(module))) {
        // The end of a path such as "./zoom" is no use of `zoom`.
        if (wordPositions(text, name).some((at) => text[at - 1] !== "/")) users.add(importer);
        else if (this.#takesWhole.getOrInsertComputed(importer, () => TAKES_WHOLE.test(text))) wholes.add(importer);
        if (this.#passesAll.getOrInsertComputed(importer, () => PASSES_ALL.test(text))) modules.add(importer);
      }
    }
    return [...users.size > 0 ? users : wholes];
  }

  /** The symbols of a file in which a word stands. A user in which it stands nowhere has it under another name. */
  async #holders(file: string, word: string, isUser: boolean, distance: number): Promise<Code[]> {
    if (!this.#mayParse(file, isUser ? distance + 1 : distance)) return [{ file }];
    const [{ text }, { symbols, imports }] = [
      await this.workspace.source(file),
      await this.readers.summary(this.workspace, file),
    ];
    const lines = new Lines(text);
    const candidates = symbols.filter(({ local }) => !local);
    const holderOf = (line: number): CodeSymbol | undefined =>
      candidates.findLast((one) => one.line <= line && line <= one.endLine);
    const isImportOrExport = (position: number): boolean => {
      const line = lines.numberAt(position);
      const start = imports.findLast((one) => one.line <= line);
      const isListed = /^(export\s*(\{|default\s+[\w$]+;?$)|(type )?[\w$]+( as [\w$]+)?,?$|\/\/|\/?\*|#)/.test(
        lines.placeOfLine(line).snippet,
      );
      return start?.line === line || isListed;
    };
    const holders = wordPositions(text, word).flatMap((position): Code[] => {
      const holder = holderOf(lines.numberAt(position));
      return holder ? [{ file, name: holder.name }] : isImportOrExport(position) ? [] : [{ file }];
    });
    const passed = imports.flatMap(({ reexports }) => reexports).filter(({ name }) => name === word);
    const all = [...holders, ...passed.map(({ as }) => ({ file, name: as }))];
    return all.length === 0 && isUser ? [{ file }] : all;
  }
}
