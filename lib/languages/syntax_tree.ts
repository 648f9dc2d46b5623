import type { Node as ParserNode } from "./tree_sitter.ts";

/** A named node of the grammar, copied out of the parser, where each look at a node is a call into WebAssembly. */
export interface Node {
  type: string;
  /** Its role in its parent, such as `body`. */
  field: string | null;
  start: number;
  end: number;
  children: Node[];
}

export function child<Child extends Node>(node: { children: Child[] } | undefined, field: string): Child | undefined {
  return node?.children.find((one) => one.field === field);
}

export function childrenIn(node: Node, field: string): Node[] {
  return node.children.filter((one) => one.field === field);
}

/**
 * Makes a function that copies the nodes below a root, for one grammar. It leaves out comments, punctuation, and the
 * insides of the types that match `leaves`. `offset` is added to every position.
 */
export function treeCopier(leaves: RegExp): (root: ParserNode, offset?: number) => Node[] {
  /** By the id of a node's type. Null for those that are left out. */
  const types: ({ type: string; isLeaf: boolean } | null)[] = [];
  return (root, offset = 0) => {
    const cursor = root.walk();
    const top: Node[] = [];
    const open = [top];
    for (let hasNode = cursor.gotoFirstChild(); hasNode;) {
      const id = cursor.nodeTypeId;
      if (types[id] === undefined) {
        const type = cursor.nodeType;
        types[id] = cursor.nodeIsNamed && type !== "comment" ? { type, isLeaf: leaves.test(type) } : null;
      }
      const known = types[id];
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
  };
}
