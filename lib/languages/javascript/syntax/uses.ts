import * as ast from "tsnative/ast";
import type { SiteKind } from "../../../protocol/symbols.ts";
import { exportedAs } from "./exports.ts";
import { DEFAULT } from "../../language.ts";
import { RENDER } from "../markup/generated.ts";
import { accessAround, calleeName, innerOf, isFunctionValue, nameNodeOf, unwrap } from "./nodes.ts";
import { producerAround, wrappedBy } from "./wrappers.ts";

export interface Invocation {
  kind: Exclude<SiteKind, "reference">;
  callee: ast.Node;
  /** The whole of `callee.call` or `callee.apply`, which calls the callee only if that is a function. */
  through?: ast.Node;
}

/** What the code around an expression does with its value. */
export type Use =
  | ({ is: "called"; call: ast.Node } & Invocation)
  /** `name` is the variable or property that gets it. `exports` says that this only exports it. */
  | { is: "stored"; name: ast.Node; exports: boolean; by: ast.Node }
  | { is: "default export"; by: ast.Node }
  | { is: "returned"; from: ast.Node }
  | { is: "extended"; by: ast.Node }
  | { is: "argument"; call: ast.CallExpression; position: number }
  | { is: "mentioned" };

const { SyntaxKind } = ast;
const CHOICES = new Set([SyntaxKind.QuestionQuestionToken, SyntaxKind.BarBarToken]);
const SEQUENCES = new Set([SyntaxKind.CommaToken, SyntaxKind.AmpersandAmpersandToken]);
const STORES = new Set([SyntaxKind.EqualsToken, SyntaxKind.QuestionQuestionEqualsToken, SyntaxKind.BarBarEqualsToken]);

/** The expressions whose value `node` may have. */
export function sourcesOf(node: ast.Node): ast.Node[] {
  if (ast.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ast.isBinaryExpression(node)) {
    const operator = node.operatorToken.kind;
    return CHOICES.has(operator) ? [node.left, node.right] : SEQUENCES.has(operator) ? [node.right] : [];
  }
  const isInstantiation = ast.isExpressionWithTypeArguments(node) && !ast.isHeritageClause(node.parent);
  const inner = isInstantiation ? node.expression : innerOf(node) ?? wrappedBy(node);
  return inner ? [inner] : [];
}

/** The expression that a node calls, constructs or renders. */
export function invocationOf(node: ast.Node): Invocation | undefined {
  if (ast.isNewExpression(node)) return { kind: "new", callee: node.expression };
  if (ast.isTaggedTemplateExpression(node)) return { kind: "call", callee: node.tag };
  if (ast.isJsxOpeningElement(node) || ast.isJsxSelfClosingElement(node)) return { kind: "jsx", callee: node.tagName };
  if (ast.isDecorator(node)) {
    return ast.isCallExpression(node.expression) ? undefined : { kind: "call", callee: node.expression };
  }
  if (!ast.isCallExpression(node)) return undefined;
  const [name, callee, first] = [calleeName(node), unwrap(node.expression), node.arguments.at(0)];
  const owner = ast.isPropertyAccessExpression(callee) ? callee.expression : undefined;
  const ownerName = owner && ast.isIdentifier(owner) ? owner.text : undefined;
  if (first && name === RENDER) return { kind: "jsx", callee: first };
  if (first && ownerName === "Reflect" && (name === "apply" || name === "construct")) {
    return { kind: name === "apply" ? "call" : "new", callee: first };
  }
  if (
    first && name === "createElement" && /^[A-Z]/.test(nameNodeOf(first)?.text ?? "") && !ast.isStringLiteral(first) &&
    ownerName !== "document"
  ) {
    return { kind: "jsx", callee: first };
  }
  const isIndirect = owner && (name === "call" || name === "apply");
  return isIndirect ? { kind: "call", callee: owner, through: callee } : { kind: "call", callee: node.expression };
}

/** The next expression outwards that may have the same value. */
function carrierOf(node: ast.Node): ast.Node | undefined {
  const { parent } = node;
  if (sourcesOf(parent).includes(node)) return parent;
  if (ast.isPropertyAccessExpression(parent) && wrappedBy(parent.parent) === node) return parent.parent;
  return producerAround(node);
}

function callOf(node: ast.Node): Use | undefined {
  const { parent } = node;
  if (ast.isCallExpression(parent) && parent.expression === node) {
    return { is: "called", kind: "call", callee: node, call: parent };
  }
  const call = ast.isPropertyAccessExpression(parent) ? parent.parent : parent;
  const invocation = invocationOf(call);
  return invocation?.callee === node ? { is: "called", call, ...invocation } : undefined;
}

/** The member or variable whose type is `typeof f` or `Owner["method"]`, and which therefore holds that function. */
function typedBy(type: ast.Node): ast.Node | undefined {
  const { parent } = type;
  if (ast.isUnionTypeNode(parent) || ast.isParenthesizedTypeNode(parent)) return typedBy(parent);
  const isTyped = ast.isPropertySignatureDeclaration(parent) || ast.isPropertyDeclaration(parent) ||
    ast.isParameterDeclaration(parent) || ast.isVariableDeclaration(parent);
  return isTyped ? nameNodeOf(parent) : undefined;
}

function storageOf(node: ast.Node): ast.Node | undefined {
  const { parent } = node;
  if (ast.isShorthandPropertyAssignment(parent) || ast.isImportEqualsDeclaration(parent)) return parent.name;
  if (ast.isTypeQueryNode(parent)) return typedBy(parent);
  if (ast.isLiteralTypeNode(parent) && ast.isIndexedAccessTypeNode(parent.parent)) return typedBy(parent.parent);
  if (ast.isBinaryExpression(parent)) {
    return STORES.has(parent.operatorToken.kind) && parent.right === node ? nameNodeOf(parent.left) : undefined;
  }
  return ast.hasInitializer(parent) && parent.initializer === node ? nameNodeOf(parent) : undefined;
}

/** Follows an expression, or the name that ends one, outwards to where its value goes. */
export function useOf(start: ast.Node): Use {
  const isQualified = ast.isQualifiedName(start.parent) && start.parent.right === start;
  let node = isQualified ? start.parent : accessAround(start) ?? start;
  for (let outer = carrierOf(node); outer; outer = carrierOf(node)) node = outer;
  const { parent } = node;
  const call = callOf(node);
  if (call) return call;
  const exportName = exportedAs(node);
  if (exportName === DEFAULT) return { is: "default export", by: parent };
  const name = storageOf(node);
  if (name) return { is: "stored", name, exports: exportName !== undefined, by: parent };
  if (ast.isExpressionWithTypeArguments(parent) && ast.isHeritageClause(parent.parent)) {
    if (parent.parent.token === SyntaxKind.ExtendsKeyword) return { is: "extended", by: parent.parent.parent };
  }
  if (ast.isReturnStatement(parent) || (isFunctionValue(parent) && parent.body === node)) {
    const from = ast.findAncestor(parent, ast.isFunctionLike);
    if (from) return { is: "returned", from };
  }
  return ast.isCallExpression(parent)
    ? { is: "argument", call: parent, position: parent.arguments.findIndex((argument) => argument === node) }
    : { is: "mentioned" };
}
