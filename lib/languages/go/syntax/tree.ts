import { Lines } from "../../../text/lines.ts";
import { child, type Node } from "../../syntax_tree.ts";
import type { Parse, Parsed } from "../../tree_sitter.ts";

/** The grammar wants a type after `new` and `make`. But a repo may declare these, and since Go 1.26 `new` takes a value. */
const NEW_OF_VALUE =
  /\b(?:new|make)\((?:(?!\s*(\*|\[|(<-\s*chan|map|chan|struct|func|interface)\b))|(?=[^()\n]*(?<!struct|interface| )\{))/g;

/** The grammar wants a semicolon after the last item of `const ( A; B )`. */
const ONE_LINE_GROUP = /^([ \t]*(?:const|var) ?\(.*[^;( ]) \)(?=[ \t]*(?:\/\/.*)?$)/gm;

const GENERIC_METHOD = /^(func ?\([^()\n]*\) ?[\p{L}\p{N}_]+)(\[(?:[^[\]\n]|\[[^[\]\n]*\])*\])(?=\()/gmu;

const DECLARATION_START = /^(?=(?:func|type|var|const|import)\b)/m;

const asItIs = (node: Node): Node => node;

/** One unclosed brace would hide every declaration below it, so those of a broken file are parsed one by one. */
function recover(text: string, parse: Parse): Node[] {
  let offset = 0;
  return text.split(DECLARATION_START).flatMap((part) => {
    const unclosed = part.split("{").length - part.split("}").length;
    const { nodes } = parse(`${part}${"\n}".repeat(Math.max(0, unclosed))}\n`, offset, asItIs);
    offset += part.length;
    for (const node of nodes) node.end = Math.min(node.end, offset - (part.length - part.trimEnd().length));
    return nodes;
  });
}

/** The grammar does not know a method's own type parameters, so they are blanked out and parsed as a function's. */
function withGenericMethods(text: string, refused: Parsed<Node>, parse: Parse): Parsed<Node> {
  const lists = new Map<number, Node | undefined>();
  const plain = text.replace(GENERIC_METHOD, (_, head: string, list: string, at: number) => {
    const { nodes } = parse(`func f${list}()\n`, at + head.length - "func f".length, asItIs);
    lists.set(at, child(nodes[0], "type_parameters"));
    return head + " ".repeat(list.length);
  });
  const whole = lists.size > 0 ? parse(plain, 0, asItIs) : refused;
  const nodes = whole.errorAt === undefined ? whole.nodes : recover(plain, parse);
  for (const node of nodes) node.children = node.children.concat(lists.get(node.start) ?? []);
  return { nodes, errorAt: whole.errorAt };
}

/** The top-level nodes of a file, and the line of its first syntax error. */
export function parseTree(original: string, parse: Parse): { nodes: Node[]; errorLine?: number } {
  // Each change keeps every position, since names are read from the original.
  const text = `${original.replace(NEW_OF_VALUE, (call) => call.toUpperCase()).replace(ONE_LINE_GROUP, "$1;)")}\n`;
  const whole = parse(text, 0, asItIs);
  const { nodes, errorAt } = whole.errorAt === undefined ? whole : withGenericMethods(text, whole, parse);
  return { nodes, errorLine: errorAt === undefined ? undefined : new Lines(original).numberAt(errorAt) };
}
