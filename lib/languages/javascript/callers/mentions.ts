import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { accessAround, type Name, namesIn } from "../syntax/nodes.ts";
import { inBatches } from "../../../async/batches.ts";
import { type Meaning, Meanings } from "./meanings.ts";
import { findWord } from "../../../text/lines.ts";

/** A name in the code, and what it reads. */
export interface Mention extends Located<Name> {
  meaning: Meaning;
}

/** The meaning of a name that makes the checker fail. It is then listed as unresolved, and the other names still count. */
const UNKNOWN: Meaning = { keys: [] };

/** Most strings are only text. These name a member or an export. */
function namesSomething(node: Name): boolean {
  if (!ast.isStringLiteralLikeNode(node)) return !ast.isJsxClosingElement((accessAround(node) ?? node).parent);
  const { parent } = node;
  return accessAround(node) !== undefined || ast.isImportOrExportSpecifier(parent) ||
    (ast.isLiteralTypeNode(parent) && ast.isIndexedAccessTypeNode(parent.parent)) ||
    (ast.isBindingElement(parent) && parent.propertyName === node) || ("name" in parent && parent.name === node);
}

/** Finds where a word stands as a name. Text search picks the files, and only those are decoded and checked. */
export class Mentions {
  static readonly #shared = new WeakMap<Compilation, Mentions>();
  readonly meanings: Meanings;
  /** The files that were left out, though a word that was looked for stands in them as a member. */
  readonly missed = new Set<string>();
  readonly #inFile: Map<string, Promise<Mention[]>>;
  readonly #everywhere = new Map<string, Promise<Mention[]>>();

  private constructor(private compilation: Compilation, private leftOut: ReadonlySet<string>, whole?: Mentions) {
    this.meanings = whole?.meanings ?? new Meanings(compilation.checker);
    this.#inFile = whole ? whole.#inFile : new Map();
  }

  /** All queries on one compilation share what it has been asked. */
  static in(compilation: Compilation): Mentions {
    return Mentions.#shared.getOrInsertComputed(compilation, () => new Mentions(compilation, new Set()));
  }

  /** One whose search of all files passes over some. */
  without(files: ReadonlySet<string>): Mentions {
    return files.size > 0 ? new Mentions(this.compilation, files, this) : this;
  }

  /** In the given files, or else in all. */
  of(word: string, files?: string[]): Promise<Mention[]> {
    const search = async (found: string[]): Promise<Mention[]> =>
      (await inBatches(found, (file) => this.#of(word, file))).flat();
    return files
      ? search(this.compilation.filesWith(word, files))
      : this.#everywhere.getOrInsertComputed(word, () => search(this.filesWith(word)));
  }

  /** The files that a search of all looks at. */
  filesWith(word: string): string[] {
    return this.compilation.filesWith(word).filter((file) => {
      if (!this.leftOut.has(file)) return true;
      const text = this.compilation.scripts.get(file)?.code.text ?? "";
      if (findWord(text, word).some((at) => /[."'`]/.test(text[at - 1]))) this.missed.add(file);
      return false;
    });
  }

  #of(word: string, file: string): Promise<Mention[]> {
    return this.#inFile.getOrInsertComputed(`${word}\0${file}`, async () => {
      const parsed = await this.compilation.parsed(file);
      const nodes = namesIn(parsed.source, word).filter(namesSomething);
      return Promise.all(
        nodes.map(async (node) => ({ parsed, node, meaning: await this.meanings.read(node).catch(() => UNKNOWN) })),
      );
    });
  }
}
