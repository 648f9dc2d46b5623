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

/** Makes the copy of a node, whose children are already copied. Nothing leaves it out. */
type Make<Copy> = (
  type: string,
  field: string | null,
  start: number,
  end: number,
  children: Copy[],
) => Copy | undefined;

/**
 * Makes a function that copies the nodes below a root, for one grammar. It leaves out comments, punctuation, and the
 * insides of the types that match `leaves`. `offset` is added to every position.
 */
export function treeCopier<Copy>(leaves: RegExp): (root: ParserNode, offset: number, make: Make<Copy>) => Copy[] {
  /** By the id of a node's type. Null for those that are left out. */
  const types: ({ type: string; isLeaf: boolean } | null)[] = [];
  const noChildren: Copy[] = [];
  return (root, offset, make) => {
    const cursor = root.walk();
    // An array that grows by `push` keeps room to spare, which would double a tree's size. So children are cut from one.
    const copies: Copy[] = [];
    const open: { type: string; firstChild: number }[] = [];
    const add = (type: string, children: Copy[]): void => {
      const copy = make(type, cursor.currentFieldName, cursor.startIndex + offset, cursor.endIndex + offset, children);
      if (copy) copies.push(copy);
    };
    for (let hasNode = cursor.gotoFirstChild(); hasNode;) {
      const id = cursor.nodeTypeId;
      if (types[id] === undefined) {
        const type = cursor.nodeType;
        types[id] = cursor.nodeIsNamed && type !== "comment" ? { type, isLeaf: leaves.test(type) } : null;
      }
      const known = types[id];
      if (known && !known.isLeaf && cursor.gotoFirstChild()) {
        open.push({ type: known.type, firstChild: copies.length });
        continue;
      }
      if (known) add(known.type, noChildren);
      hasNode = cursor.gotoNextSibling();
      while (!hasNode) {
        const parent = open.pop();
        if (!parent) break;
        cursor.gotoParent();
        add(parent.type, copies.splice(parent.firstChild));
        hasNode = cursor.gotoNextSibling();
      }
    }
    cursor.delete();
    return copies;
  };
}
