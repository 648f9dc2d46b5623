import * as ast from "tsnative/ast";
import { unwrap, walk } from "./nodes.ts";

function isClass(node: ast.Node): boolean {
  return ast.isClassDeclaration(node) || ast.isClassExpression(node);
}

/** The `super` of each `super(…)` in a class's own constructor. */
export function superCallsIn(heir: ast.Node): ast.Node[] {
  const enters = (node: ast.Node): boolean =>
    !isClass(node) && (!ast.isClassElement(node) || ast.isConstructorDeclaration(node));
  return [...walk(heir, enters)].filter(ast.isCallExpression).map(({ expression }) => expression)
    .filter(({ kind }) => kind === ast.SyntaxKind.SuperKeyword);
}

/** The callee of each `new this()` and `new this.constructor()` in a class. */
export function selfConstructionsIn(node: ast.Node): ast.Node[] {
  if (!isClass(node) || !/\bnew[\s(]+this\b/.test(node.getText())) return [];
  return [...walk(node, (inner) => !isClass(inner))].filter(ast.isNewExpression).map(({ expression }) =>
    unwrap(expression)
  )
    .filter((callee) => /^this(\.constructor)?$/.test(callee.getText()));
}
