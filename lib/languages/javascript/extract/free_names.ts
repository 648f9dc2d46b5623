import * as ts from "typescript";
import { type Code, DEFAULT } from "../../language.ts";
import { RENDER } from "../markup/generated.ts";
import type { FreeName } from "./import.ts";
import { isNameOf, isRead, isScope, parseScript } from "./tree.ts";
import { distinct } from "../../../text/distinct.ts";

/** What auto-imports need to know of a script. */
export interface Names {
  /** Each name that it uses and does not declare, with where it first does. */
  free: { name: string; position: number; use: FreeName["use"] }[];
  exports: string[];
  /** The specifiers of its `export *`. */
  stars: string[];
}

function declares(node: ts.Node): boolean {
  return ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node) ||
    ts.isFunctionDeclaration(node) || ts.isFunctionExpression(node) || ts.isClassLike(node) ||
    ts.isEnumDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) ||
    ts.isModuleDeclaration(node) || ts.isTypeParameterDeclaration(node) || ts.isImportClause(node) ||
    ts.isImportSpecifier(node) || ts.isNamespaceImport(node) || ts.isImportEqualsDeclaration(node);
}

function holdsOnlyTypes(node: ts.Node): boolean {
  if (ts.isImportClause(node)) return node.phaseModifier === ts.SyntaxKind.TypeKeyword;
  if (ts.isImportSpecifier(node)) return node.isTypeOnly;
  return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) ||
    (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node));
}

/** The component that a tag in the markup, or Vue's `resolveComponent("Name")`, asks for. */
function tagIn(node: ts.Node): ts.Identifier | ts.StringLiteralLike | undefined {
  if (!ts.isCallExpression(node) || !ts.isIdentifier(node.expression) || node.arguments.length === 0) return undefined;
  const [callee, [first]] = [node.expression.text, node.arguments];
  if (ts.isIdentifier(first)) return callee === RENDER ? first : undefined;
  return callee === "resolveComponent" && ts.isStringLiteralLike(first) ? first : undefined;
}

function boundBy(name: ts.Node): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  const isPattern = ts.isObjectBindingPattern(name) || ts.isArrayBindingPattern(name);
  return isPattern ? [...name.elements].filter(ts.isBindingElement).flatMap((element) => boundBy(element.name)) : [];
}

function exportsOf(statement: ts.Statement): string[] {
  if (ts.isExportAssignment(statement)) return [DEFAULT];
  if (ts.isExportDeclaration(statement)) {
    const clause = statement.exportClause;
    return (clause && ts.isNamedExports(clause) ? clause.elements : clause ? [clause] : []).map(({ name }) =>
      name.text
    );
  }
  const modifiers = (ts.canHaveModifiers(statement) && statement.modifiers?.map(({ kind }) => kind)) || [];
  if (!modifiers.includes(ts.SyntaxKind.ExportKeyword)) return [];
  if (modifiers.includes(ts.SyntaxKind.DefaultKeyword)) return [DEFAULT];
  const declarations = ts.isVariableStatement(statement) ? statement.declarationList.declarations : [statement];
  return declarations.flatMap((declaration) =>
    ts.forEachChild(declaration, (child) => boundBy(child).length > 0 ? boundBy(child) : undefined) ?? []
  );
}

export function namesOf(code: Code): Names {
  const source = parseScript(code);
  const reads: Names["free"] = [];
  const declared = new Map<string, { scope: ts.Node; isType: boolean }[]>();
  const queue: [node: ts.Node, scope: ts.Node, isType: boolean][] = [[source, source, false]];
  for (const [parent, scope, isType] of queue) {
    if (ts.isExportDeclaration(parent) && parent.moduleSpecifier) continue;
    const tag = tagIn(parent);
    if (tag) reads.push({ name: tag.text, position: tag.end - 1, use: "tag" });
    ts.forEachChild(parent, (node) => {
      if (node === tag) return;
      if (!ts.isIdentifier(node)) queue.push([node, isScope(parent) ? parent : scope, isType || holdsOnlyTypes(node)]);
      else if (isRead(node, parent)) {
        reads.push({ name: node.text, position: node.end - 1, use: isType ? "type" : undefined });
      } else if (declares(parent) && isNameOf(node, parent)) {
        declared.getOrInsert(node.text, []).push({ scope, isType });
      }
    });
  }
  const free = reads.filter(({ name, position, use }) =>
    !declared.get(name)?.some(({ scope, isType }) =>
      scope.pos <= position && position < scope.end && !(isType && use === "tag")
    )
  ).sort((a, b) => Number(a.use === "type") - Number(b.use === "type") || a.position - b.position);
  return {
    free: distinct(free, ({ name, use }) => `${name} ${use === "tag"}`),
    exports: source.statements.flatMap(exportsOf),
    stars: source.statements.filter(ts.isExportDeclaration).filter(({ exportClause }) => !exportClause)
      .flatMap(({ moduleSpecifier: from }) => from && ts.isStringLiteral(from) ? [from.text] : []),
  };
}
