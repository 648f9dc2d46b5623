/** A named node of a tree-sitter grammar. */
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
