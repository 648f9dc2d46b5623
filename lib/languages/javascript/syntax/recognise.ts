import * as ast from "tsnative/ast";
import type { SymbolKind } from "../../../protocol/symbols.ts";
import { commonJsName } from "./exports.ts";
import { DEFAULT } from "../../language.ts";
import {
  accessAround,
  hasModifier,
  isAssignment,
  isFunctionValue,
  isModuleLoad,
  isNamed,
  type Name,
  nameNodeOf,
  rootOf,
  unwrap,
  withShells,
} from "./nodes.ts";
import { coreOf } from "./wrappers.ts";

/** A symbol of a module, with its syntax. */
export interface Declared {
  /** With its containers, and `~2` where the module has that name twice. */
  name: string;
  kind: SymbolKind;
  /** Several for overloads, accessor pairs and merged declarations. */
  nodes: ast.Node[];
  container?: Declared;
  /** Whether it is inside a function. */
  local: boolean;
  exported: boolean;
  /** The names under which its module exports it. */
  exportNames: string[];
}

/** Where in a module a node is. `prefix` goes before the names that are declared there. */
export interface Scope {
  container?: Declared;
  prefix: string;
  local: boolean;
}

export interface Found {
  name: string;
  kind: SymbolKind;
  /** Replaces the scope's prefix, as for `Queue.prototype.push = …`. */
  prefix?: string;
}

const KINDS = new Map<ast.SyntaxKind, SymbolKind>([
  [ast.SyntaxKind.FunctionDeclaration, "function"],
  [ast.SyntaxKind.ClassDeclaration, "class"],
  [ast.SyntaxKind.InterfaceDeclaration, "interface"],
  [ast.SyntaxKind.TypeAliasDeclaration, "type"],
  [ast.SyntaxKind.EnumDeclaration, "enum"],
  [ast.SyntaxKind.EnumMember, "property"],
  [ast.SyntaxKind.MethodDeclaration, "method"],
  [ast.SyntaxKind.MethodSignature, "method"],
  [ast.SyntaxKind.GetAccessor, "property"],
  [ast.SyntaxKind.SetAccessor, "property"],
]);

/** The kinds of node that may declare a symbol. Most nodes are of none. */
const DECLARING = new Set([
  ...KINDS.keys(),
  ast.SyntaxKind.BinaryExpression,
  ast.SyntaxKind.BindingElement,
  ast.SyntaxKind.ClassExpression,
  ast.SyntaxKind.Constructor,
  ast.SyntaxKind.ExportAssignment,
  ast.SyntaxKind.FunctionExpression,
  ast.SyntaxKind.ModuleDeclaration,
  ast.SyntaxKind.Parameter,
  ast.SyntaxKind.PropertyAssignment,
  ast.SyntaxKind.PropertyDeclaration,
  ast.SyntaxKind.PropertySignature,
  ast.SyntaxKind.VariableDeclaration,
]);

/** The expression that a variable, property, assignment or default export is given. */
export function valueOf(node: ast.Node): ast.Node | undefined {
  if (isAssignment(node)) return node.right;
  if (ast.isExportAssignment(node)) return node.expression;
  return ast.hasInitializer(node) ? node.initializer : undefined;
}

/** The name that a declaration, or an assignment that acts as one, introduces. */
export function declaredName(node: ast.Node): Name | undefined {
  return nameNodeOf(isAssignment(node) ? node.left : node);
}

function kindOfValue(value: ast.Node | undefined, callable: SymbolKind): SymbolKind | undefined {
  const core = value && coreOf(value);
  return core && (isFunctionValue(core) ? callable : ast.isClassExpression(core) ? "class" : undefined);
}

function assigned(node: ast.BinaryExpression, scope: Scope): Found | undefined {
  const [exportName, kind] = [commonJsName(node.left), kindOfValue(node.right, "function")];
  const core = coreOf(node.right);
  if (exportName === DEFAULT) return kind && { name: nameNodeOf(core)?.text ?? DEFAULT, kind };
  if (exportName) {
    const passesOn = ast.isIdentifier(unwrap(node.right)) || ast.isVoidExpression(core) || isAssignment(core) ||
      isModuleLoad(rootOf(core));
    return passesOn ? undefined : { name: exportName, kind: kind ?? "variable" };
  }
  const key = nameNodeOf(node.left);
  const owner = key && accessAround(key)?.expression;
  if (!kind || !key || !owner) return undefined;
  const name = key.text;
  if (owner.kind === ast.SyntaxKind.ThisKeyword) {
    return { name, kind: "method", prefix: scope.prefix.replace(/(?<=\.)constructor\.$/, "") };
  }
  const path = owner.getText().replace(/\.prototype$/, "");
  const isDefinition = !scope.local || path !== owner.getText();
  return isDefinition && /^[\w$.]+$/.test(path)
    ? { name, kind: "method", prefix: `${scope.prefix}${path}.` }
    : undefined;
}

function variable(node: ast.Node, name: string, scope: Scope): Found | undefined {
  const kind = kindOfValue(valueOf(node), "function");
  if (kind || scope.local) return kind && { name, kind };
  const declaration = ast.findAncestor(node, ast.isVariableDeclaration);
  if (!declaration || !ast.isVariableStatement(declaration.parent.parent)) return undefined;
  const isImport = declaration.initializer && isModuleLoad(rootOf(declaration.initializer));
  return isImport && !hasModifier(node, "Export") ? undefined : { name, kind: "variable" };
}

/** Options handed to a call, and types written in place, are details of the function around them. */
function isDetail({ parent }: ast.Node, { local, container }: Scope): boolean {
  if (ast.isTypeLiteralNode(parent)) return container?.kind !== "type" && container?.kind !== "property";
  if (!local || !ast.isObjectLiteralExpression(parent)) return false;
  let around = withShells(parent).parent;
  while (ast.isPropertyAssignment(around)) around = withShells(around.parent).parent;
  return ast.isCallExpression(around) || ast.isNewExpression(around) || ast.isJsxExpression(around);
}

/** The symbol that a node declares, if it is one that an outline lists. */
export function recognise(node: ast.Node, scope: Scope): Found | undefined {
  if (!DECLARING.has(node.kind)) return undefined;
  if (isAssignment(node)) return assigned(node, scope);
  if (ast.isConstructorDeclaration(node)) return { name: "constructor", kind: "method" };
  if (ast.isExportAssignment(node)) {
    const [core, kind] = [coreOf(node.expression), kindOfValue(node.expression, "function")];
    if (ast.isIdentifier(unwrap(node.expression))) return undefined;
    return { name: (kind && nameNodeOf(core)?.text) ?? DEFAULT, kind: kind ?? "variable" };
  }
  if (ast.isFunctionExpression(node) || ast.isClassExpression(node)) {
    const value = scope.container && valueOf(scope.container.nodes[0]);
    if (!node.name || (value && coreOf(value) === node)) return undefined;
    return { name: node.name.text, kind: ast.isClassExpression(node) ? "class" : "function" };
  }
  const kind = KINDS.get(node.kind);
  const isProperty = ast.isPropertyDeclaration(node) || ast.isPropertySignatureDeclaration(node) ||
    ast.isParameterPropertyDeclaration(node, node.parent);
  const isVariable = ast.isVariableDeclaration(node) || ast.isBindingElement(node);
  if (!kind && !isProperty && !isVariable && !ast.isPropertyAssignment(node) && !ast.isModuleDeclaration(node)) {
    return undefined;
  }
  const name = nameNodeOf(node)?.text ?? computedName(node);
  if (name === undefined) return kind && hasModifier(node, "Default") ? { name: DEFAULT, kind } : undefined;
  if (isDetail(node, scope)) return undefined;
  if (kind) return { name, kind };
  if (isVariable) return variable(node, name, scope);
  if (ast.isModuleDeclaration(node)) {
    return ast.isIdentifier(node.name) && name !== "global" ? { name, kind: "namespace" } : undefined;
  }
  const valueKind = kindOfValue(valueOf(node), "method") ?? (isProperty ? "property" : undefined);
  const prefix = ast.isParameterDeclaration(node) ? scope.prefix.replace(/constructor\.$/, "") : undefined;
  return valueKind && { name, kind: valueKind, prefix };
}

function computedName(node: ast.Node): string | undefined {
  const name = isNamed(node) ? node.name : undefined;
  return name && (ast.isComputedPropertyName(name) || ast.isNumericLiteral(name)) ? name.getText() : undefined;
}
