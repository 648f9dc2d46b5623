import { firstErrorLine, type Node as ParserNode, type Parse } from "../../tree_sitter.ts";

/** A named node of the grammar, copied out of the parser, where each look at a node is a call into WebAssembly. */
export interface Node {
  type: string;
  /** Its role in its parent, such as `body`. */
  field: string | null;
  start: number;
  end: number;
  children: Node[];
}

export function child(node: Node, field: string): Node | undefined {
  return node.children.find((one) => one.field === field);
}

export function childrenIn(node: Node, field: string): Node[] {
  return node.children.filter((one) => one.field === field);
}

const LEAF = /identifier$|(string|int|float|rune)_literal$|^(nil|true|false)$/;

/** Since Go 1.26 `new` also takes a value, which the grammar allows only in the call of another name. */
const NEW_OF_VALUE = /\bnew\((?!\s*(\*|\[|<-|(map|chan|struct|func|interface)\b))/g;

const DECLARATION_START = /^(?=(?:func|type|var|const|import)\b)/m;

/** What each of the grammar's node types is called, by its id. Punctuation and comments have no entry worth copying. */
const nodeTypes: ({ type: string; isLeaf: boolean } | null)[] = [];

function copyOf(root: ParserNode, offset: number): Node[] {
  const cursor = root.walk();
  const top: Node[] = [];
  const open = [top];
  for (let hasNode = cursor.gotoFirstChild(); hasNode;) {
    const id = cursor.nodeTypeId;
    if (nodeTypes[id] === undefined) {
      const type = cursor.nodeType;
      nodeTypes[id] = cursor.nodeIsNamed && type !== "comment" ? { type, isLeaf: LEAF.test(type) } : null;
    }
    const known = nodeTypes[id];
    if (known) {
      const children: Node[] = [];
      const [start, end] = [cursor.startIndex + offset, cursor.endIndex + offset];
      open[open.length - 1].push({ type: known.type, field: cursor.currentFieldName, start, end, children });
      if (!known.isLeaf && cursor.gotoFirstChild()) {
        open.push(children);
        continue;
      }
    }
    hasNode = cursor.gotoNextSibling();
    while (!hasNode && open.length > 1) {
      open.pop();
      cursor.gotoParent();
      hasNode = cursor.gotoNextSibling();
    }
  }
  cursor.delete();
  return top;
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

/** The top-level nodes of a file, and the line of its first syntax error. */
export function parseTree(original: string, parse: Parse): { nodes: Node[]; errorLine?: number } {
  // Names are read from the original, and the grammar wants a line break after the last declaration.
  const text = `${original.replace(NEW_OF_VALUE, "NEW(")}\n`;
  const { nodes, errorLine } = parse(text, (root) => {
    const errorLine = firstErrorLine(root);
    return { errorLine, nodes: errorLine ? undefined : copyOf(root, 0) };
  });
  return { nodes: nodes ?? recover(text, parse), errorLine };
}
