/** A named node of a tree-sitter grammar. */
export interface NodeOf<Child> {
  type: string;
  /** Its role in its parent, such as `body`. */
  field: string | null;
  start: number;
  end: number;
  children: Child[];
}

export interface Node extends NodeOf<Node> {}

export function child<Child extends Node>(node: NodeOf<Child> | undefined, field: string): Child | undefined {
  return node?.children.find((one) => one.field === field);
}

export function childrenIn<Child extends Node>(node: NodeOf<Child>, field: string): Child[] {
  return node.children.filter((one) => one.field === field);
}
