import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { accessAround, type Name, namesIn } from "../syntax/nodes.ts";
import { inBatches } from "../../../async/batches.ts";
import { type Meaning, Meanings } from "./meanings.ts";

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
  readonly #inFile = new Map<string, Promise<Mention[]>>();
  readonly #everywhere = new Map<string, Promise<Mention[]>>();

  private constructor(private compilation: Compilation) {
    this.meanings = new Meanings(compilation.checker);
  }

  /** All queries on one compilation share what it has been asked. */
  static in(compilation: Compilation): Mentions {
    return Mentions.#shared.getOrInsertComputed(compilation, () => new Mentions(compilation));
  }

  /** In the given files, or else in all. */
  of(word: string, files?: string[]): Promise<Mention[]> {
    const search = (): Promise<Mention[]> =>
      inBatches(
        this.compilation.filesWith(word, files),
        (batch) => Promise.all(batch.map((file) => this.#of(word, file))),
      )
        .then((lists) => lists.flat());
    return files ? search() : this.#everywhere.getOrInsertComputed(word, search);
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
