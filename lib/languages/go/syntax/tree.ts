import { child, type Node, treeCopier } from "../../syntax_tree.ts";
import { firstErrorLine, type Node as ParserNode, type Parse } from "../../tree_sitter.ts";

/** The top-level nodes of a file, and the line of its first syntax error. */
interface Tree {
  nodes: Node[];
  errorLine?: number;
}

const copyTree = treeCopier<Node>(/identifier$|(string|int|float|rune)_literal$|^(nil|true|false)$/);

/** The grammar wants a type after `new` and `make`. But a repo may declare these, and since Go 1.26 `new` takes a value. */
const NEW_OF_VALUE = /\b(?:new|make)\((?!\s*(\*|\[|<-|(map|chan|struct|func|interface)\b))/g;

/** The grammar wants a semicolon after the last item of `const ( A; B )`. */
const ONE_LINE_GROUP = /^([ \t]*(?:const|var) ?\(.*[^;( ]) \)(?=[ \t]*(?:\/\/.*)?$)/gm;

const GENERIC_METHOD = /^(func ?\([^()\n]*\) ?[\p{L}\p{N}_]+)(\[(?:[^[\]\n]|\[[^[\]\n]*\])*\])(?=\()/gmu;

const DECLARATION_START = /^(?=(?:func|type|var|const|import)\b)/m;

function copyOf(root: ParserNode, offset = 0): Node[] {
  return copyTree(root, offset, (type, field, start, end, children) => ({ type, field, start, end, children }));
}

/** One unclosed brace would hide every declaration below it, so those of a broken file are parsed one by one. */
function recover(text: string, parse: Parse): Node[] {
  let offset = 0;
  return text.split(DECLARATION_START).flatMap((part) => {
    const unclosed = part.split("{").length - part.split("}").length;
    const nodes = parse(part + "\n}".repeat(Math.max(0, unclosed)) + "\n", (root) => copyOf(root, offset));
    offset += part.length;
    for (const node of nodes) node.end = Math.min(node.end, offset - (part.length - part.trimEnd().length));
    return nodes;
  });
}

function parseWhole(text: string, parse: Parse): { nodes?: Node[]; errorLine?: number } {
  return parse(text, (root) => root.hasError ? { errorLine: firstErrorLine(root) } : { nodes: copyOf(root) });
}

/** The grammar does not know a method's own type parameters, so they are blanked out and parsed as a function's. */
function withGenericMethods(text: string, parse: Parse): Tree {
  const lists = new Map<number, Node>();
  const plain = text.replace(GENERIC_METHOD, (_, head: string, list: string, at: number) => {
    const [stand] = parse(`func f${list}()\n`, (root) => copyOf(root, at + head.length - "func f".length));
    const parameters = stand && child(stand, "type_parameters");
    if (parameters) lists.set(at, parameters);
    return head + " ".repeat(list.length);
  });
  const { nodes = recover(plain, parse), errorLine } = parseWhole(plain, parse);
  for (const node of nodes) node.children = node.children.concat(lists.get(node.start) ?? []);
  return { nodes, errorLine };
}

export function parseTree(original: string, parse: Parse): Tree {
  // Each change keeps every position, since names are read from the original.
  const text = `${original.replace(NEW_OF_VALUE, (call) => call.toUpperCase()).replace(ONE_LINE_GROUP, "$1;)")}\n`;
  const { nodes } = parseWhole(text, parse);
  return nodes ? { nodes } : withGenericMethods(text, parse);
}
