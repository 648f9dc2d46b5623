import { fileURLToPath } from "node:url";
import { Language as Grammar, type Node, Parser, type TreeCursor } from "web-tree-sitter";
import type { NodeOf } from "./syntax_tree.ts";

/** The files that are loaded at run time, each inside its npm package. The build copies them. */
export const WASM_FILES = {
  runtime: "web-tree-sitter/web-tree-sitter.wasm",
  go: "tree-sitter-go/tree-sitter-go.wasm",
  python: "tree-sitter-python/tree-sitter-python.wasm",
};

/** The types of node whose insides are of no use. */
const LEAVES = {
  go: /identifier$|(string|int|float|rune)_literal$|^(nil|true|false)$/,
  python: /^(identifier|string_(start|content|end)|integer|none|true|false)$/,
};

/** The parser reads a text in pieces, and would cut a longer piece itself, even inside a character. */
const PIECE_LENGTH = 5000;
const ERROR = { type: "ERROR", isLeaf: false };
const NO_CHILDREN: never[] = [];

/** Makes the copy of a node, whose children are already copied. Nothing leaves it out. */
type Make<Copy> = (node: NodeOf<Copy>) => Copy | undefined;

/** The top-level nodes of a text without comments and punctuation, and the position of its first syntax error. */
export interface Parsed<Copy> {
  nodes: Copy[];
  errorAt?: number;
}

/** Nodes are copied out of the parser, where each look at one is a call into WebAssembly. `offset` shifts them. */
export type Parse = <Copy>(text: string, offset: number, make: Make<Copy>) => Parsed<Copy>;

/** By the id of a node's type. Nothing for those that are left out. */
type NodeTypes = ({ type: string; isLeaf: boolean } | undefined)[];

function copyTree<Copy>(cursor: TreeCursor, types: NodeTypes, offset: number, make: Make<Copy>): Copy[] {
  // An array that grows by `push` keeps room to spare, which would double a tree's size. So children are cut from one.
  const copies: Copy[] = [];
  const open: { type: string; firstChild: number }[] = [];
  const add = (type: string, children: Copy[]): void => {
    const { currentFieldName: field, startIndex, endIndex } = cursor;
    const copy = make({ type, field, start: startIndex + offset, end: endIndex + offset, children });
    if (copy) copies.push(copy);
  };
  for (let hasNode = cursor.gotoFirstChild(); hasNode;) {
    const id = cursor.nodeTypeId;
    const known = id < types.length ? types[id] : ERROR;
    if (known && !known.isLeaf && cursor.gotoFirstChild()) {
      open.push({ type: known.type, firstChild: copies.length });
      continue;
    }
    if (known) add(known.type, NO_CHILDREN);
    hasNode = cursor.gotoNextSibling();
    while (!hasNode) {
      const parent = open.pop();
      if (!parent) break;
      cursor.gotoParent();
      add(parent.type, copies.splice(parent.firstChild));
      hasNode = cursor.gotoNextSibling();
    }
  }
  return copies;
}

function firstErrorIn(root: Node, offset: number): number | undefined {
  let position: number | undefined;
  for (let node = root.hasError ? root : undefined; node; node = node.children.find(({ hasError }) => hasError)) {
    position = node.startIndex + offset;
    if (node.isError) break;
  }
  return position;
}

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parse>>();

function pathOf(file: string): string {
  return fileURLToPath(import.meta.resolve(file));
}

/** The parser of a language, loaded once in each thread. */
export function loadParser(language: keyof typeof LEAVES): Promise<Parse> {
  return parsers.getOrInsertComputed(language, async (): Promise<Parse> => {
    runtime ??= Parser.init({ locateFile: () => pathOf(WASM_FILES.runtime) });
    await runtime;
    const grammar = await Grammar.load(await Deno.readFile(pathOf(WASM_FILES[language])));
    const parser = new Parser().setLanguage(grammar);
    const isKept = (type: string, id: number): boolean => grammar.nodeTypeIsNamed(id) && type !== "comment";
    const types = grammar.types.map((type, id) =>
      isKept(type, id) ? { type, isLeaf: LEAVES[language].test(type) } : undefined
    );
    return (text, offset, make) => {
      const tree = parser.parse((at) => text.slice(at, at + PIECE_LENGTH).replace(/[\ud800-\udbff]$/, ""));
      if (!tree) throw new Error(`Cannot parse the text as ${language}`);
      const cursor = tree.walk();
      try {
        return { nodes: copyTree(cursor, types, offset, make), errorAt: firstErrorIn(tree.rootNode, offset) };
      } finally {
        cursor.delete();
        tree.delete();
      }
    };
  });
}
