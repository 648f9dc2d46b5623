import * as ast from "tsnative/ast";
import { lowerBound, wordPositions } from "../../../text/lines.ts";

export function childrenOf(node: ast.Node): ast.Node[] {
  const children: ast.Node[] = [];
  node.forEachChild((child) => void children.push(child));
  return children;
}

/** A node and those below it, in source order. It does not recurse, since generated code can nest very deeply. */
export function* walk(root: ast.Node, enters: (node: ast.Node) => boolean = () => true): Generator<ast.Node> {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    for (const child of childrenOf(node).reverse()) if (enters(child)) stack.push(child);
  }
}

export type Name = ast.Identifier | ast.PrivateIdentifier | ast.StringLiteral | ast.NoSubstitutionTemplateLiteral;

export function isName(node: ast.Node): node is Name {
  return ast.isIdentifier(node) || ast.isPrivateIdentifier(node) || ast.isStringLiteral(node) ||
    ast.isNoSubstitutionTemplateLiteral(node);
}

/** The nodes that hold any of the sorted positions. No other branch of the tree is decoded. */
export function nodesAt(source: ast.SourceFile, positions: number[]): ast.Node[] {
  return [...walk(source, ({ pos, end }) => positions[lowerBound(positions, pos)] < end)];
}

/** The identifiers and strings that spell a word. */
export function namesIn(source: ast.SourceFile, word: string): Name[] {
  return nodesAt(source, wordPositions(source.text, word)).filter(isName).filter(({ text }) => text === word);
}

export function isNamed(node: ast.Node): node is ast.Node & { name?: ast.Node } {
  return "name" in node;
}

/** The name that a declaration or a property access ends in. */
export function nameNodeOf(node: ast.Node): Name | undefined {
  if (isName(node)) return node;
  if (ast.isPropertyAccessExpression(node)) return node.name;
  if (ast.isElementAccessExpression(node)) {
    return ast.isStringLiteralLikeNode(node.argumentExpression) ? node.argumentExpression : undefined;
  }
  return isNamed(node) && node.name && isName(node.name) ? node.name : undefined;
}

/** `a.b` or `a["b"]`, given `b`. */
export function accessAround(name: ast.Node): ast.PropertyAccessExpression | ast.ElementAccessExpression | undefined {
  const { parent } = name;
  if (ast.isPropertyAccessExpression(parent) && parent.name === name) return parent;
  return ast.isElementAccessExpression(parent) && nameNodeOf(parent) === name ? parent : undefined;
}

/** What is inside parentheses, a type assertion or an `await`, none of which change which value is meant. */
export function innerOf(node: ast.Node): ast.Node | undefined {
  const isShell = ast.isParenthesizedExpression(node) || ast.isNonNullExpression(node) || ast.isAsExpression(node) ||
    ast.isSatisfiesExpression(node) || ast.isTypeAssertion(node) || ast.isAwaitExpression(node);
  return isShell ? node.expression : undefined;
}

export function unwrap(node: ast.Node): ast.Node {
  for (let inner = innerOf(node); inner; inner = innerOf(node)) node = inner;
  return node;
}

/** The outermost expression that still means the same value. */
export function withShells(node: ast.Node): ast.Node {
  while (innerOf(node.parent) === node) node = node.parent;
  return node;
}

/** The last name of what a call calls: `memo` for `React.memo(…)`. */
export function calleeName(call: ast.CallExpression): string {
  return nameNodeOf(unwrap(call.expression))?.text ?? "";
}

export function isAssignment(node: ast.Node): node is ast.BinaryExpression {
  return ast.isBinaryExpression(node) && node.operatorToken.kind === ast.SyntaxKind.EqualsToken;
}

export function isFunctionValue(node: ast.Node): node is ast.ArrowFunction | ast.FunctionExpression {
  return ast.isArrowFunction(node) || ast.isFunctionExpression(node);
}

function isPartOfVariable(node: ast.Node): boolean {
  return ast.isVariableDeclaration(node) || ast.isVariableDeclarationList(node) || ast.isBindingElement(node) ||
    ast.isBindingPattern(node);
}

/** The statement or parameter that declares a variable; any other declaration is its own. */
export function statementOf(declaration: ast.Node): ast.Node {
  return ast.findAncestor(declaration, (node) => !isPartOfVariable(node)) ?? declaration;
}

export function hasModifier(
  node: ast.Node,
  ...keywords: ("Export" | "Default" | "Static" | "Private" | "Declare" | "Abstract")[]
): boolean {
  const modifiers = statementOf(node).getModifiers() ?? [];
  return modifiers.some(({ kind }) => keywords.some((keyword) => kind === ast.SyntaxKind[`${keyword}Keyword`]));
}

/** Whether an expression is `require("x")` or `import("x")`. */
export function isModuleLoad(node: ast.Node): boolean {
  if (!ast.isCallExpression(node)) return false;
  const callee = unwrap(node.expression);
  return callee.kind === ast.SyntaxKind.ImportKeyword || (ast.isIdentifier(callee) && callee.text === "require");
}

/** The `a` of `a.b.c`. */
export function rootOf(expression: ast.Node): ast.Node {
  let node = unwrap(expression);
  while (ast.isPropertyAccessExpression(node) || ast.isElementAccessExpression(node)) node = unwrap(node.expression);
  return node;
}
