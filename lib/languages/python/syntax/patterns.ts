import type { Builder } from "./builder.ts";
import type { Expressions } from "./expressions.ts";
import type { Node } from "./file.ts";

/** Binds the names that a `case` captures. `subject` is known for the outermost pattern only. */
export function bindPattern(node: Node, subject: Node | undefined, builder: Builder, expressions: Expressions): void {
  const bindInner = (inner: Node, subject?: Node): void => bindPattern(inner, subject, builder, expressions);
  const [first, second] = node.children;
  const capture = (name: Node): void => {
    builder.bind(name, name, { kind: "variable", origin: subject && { how: "value", node: subject } });
  };
  if (node.type === "dotted_name" && (second || node.parent?.type === "class_pattern")) {
    // From here on it is read like the expression `a.b.c`.
    const chain = node.children.reduce((object, name) => {
      const attribute = { ...node, type: "attribute", end: name.end, parent: node, children: [object, name] };
      [object.parent, name.parent] = [attribute, attribute];
      return attribute;
    });
    node.type = "parenthesized_expression";
    node.children = [chain];
    expressions.read(node);
  } else if (node.type === "dotted_name") capture(first);
  else if (node.type === "as_pattern" && second) {
    bindInner(first, subject);
    capture(second);
    builder.flow = builder.tested(second, first, true);
  } else if (node.name) {
    if (node.parent?.type !== "keyword_pattern") capture(node);
  } else for (const inner of node.children) bindInner(inner, node.type === "case_pattern" ? subject : undefined);
}
