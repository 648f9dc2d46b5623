import { fileURLToPath } from "node:url";
import { Language as Grammar, type Node, Parser } from "web-tree-sitter";

export type { Node };

/** The files that are loaded at run time, each inside its npm package. The build copies them. */
export const WASM_FILES = {
  runtime: "web-tree-sitter/web-tree-sitter.wasm",
  go: "tree-sitter-go/tree-sitter-go.wasm",
  python: "tree-sitter-python/tree-sitter-python.wasm",
};

/** Parses a text and hands its tree to `read`. The tree is freed when `read` returns, so no node may be kept. */
export type Parse = <Result>(text: string, read: (root: Node) => Result) => Result;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parse>>();

function pathOf(file: string): string {
  return fileURLToPath(import.meta.resolve(file));
}

/** The parser of a language, loaded once in each thread. */
export function loadParser(language: "go" | "python"): Promise<Parse> {
  return parsers.getOrInsertComputed(language, async (): Promise<Parse> => {
    runtime ??= Parser.init({ locateFile: () => pathOf(WASM_FILES.runtime) });
    await runtime;
    const parser = new Parser().setLanguage(await Grammar.load(await Deno.readFile(pathOf(WASM_FILES[language]))));
    return (text, read) => {
      const tree = parser.parse(text);
      if (!tree) throw new Error(`Cannot parse the text as ${language}`);
      try {
        return read(tree.rootNode);
      } finally {
        tree.delete();
      }
    };
  });
}

/** The line of a tree's first syntax error, if it has one. */
export function firstErrorLine(root: Node): number | undefined {
  if (!root.hasError) return undefined;
  let node = root;
  while (!node.isError) {
    const faulty = node.children.find((child) => child.hasError);
    if (!faulty) break;
    node = faulty;
  }
  return node.startPosition.row + 1;
}
