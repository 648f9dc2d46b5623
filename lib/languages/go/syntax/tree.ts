import { type Node, treeCopier } from "../../syntax_tree.ts";
import { firstErrorLine, type Parse } from "../../tree_sitter.ts";

const copyOf = treeCopier(/identifier$|(string|int|float|rune)_literal$|^(nil|true|false)$/);

/** Since Go 1.26 `new` also takes a value, which the grammar allows only in the call of another name. */
const NEW_OF_VALUE = /\bnew\((?!\s*(\*|\[|<-|(map|chan|struct|func|interface)\b))/g;

const DECLARATION_START = /^(?=(?:func|type|var|const|import)\b)/m;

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
    return { errorLine, nodes: errorLine ? undefined : copyOf(root) };
  });
  return { nodes: nodes ?? recover(text, parse), errorLine };
}
