import * as ast from "tsnative/ast";
import { isAssignment, nameNodeOf, unwrap, withShells } from "./nodes.ts";
import { DEFAULT, EVERYTHING } from "../../language.ts";

function isModuleExports(node: ast.Node): boolean {
  return ast.isPropertyAccessExpression(node) && node.name.text === "exports" &&
    ast.isIdentifier(node.expression) && node.expression.text === "module";
}

/** The export that an assignment to `target` makes. `module.exports` itself counts as the default one. */
export function commonJsName(target: ast.Node): string | undefined {
  if (isModuleExports(target)) return DEFAULT;
  if (!ast.isPropertyAccessExpression(target) && !ast.isElementAccessExpression(target)) return undefined;
  const owner = target.expression;
  const isExports = isModuleExports(owner) || (ast.isIdentifier(owner) && owner.text === "exports");
  return isExports ? nameNodeOf(target)?.text : undefined;
}

/** Whether an object literal is the one in `module.exports = { … }`. */
export function isExportTable(node: ast.Node): boolean {
  if (!ast.isObjectLiteralExpression(node)) return false;
  const { parent } = withShells(node);
  return isAssignment(parent) && isModuleExports(parent.left);
}

/** The name under which the statement around an expression exports it, if it does nothing else with it. */
export function exportedAs(expression: ast.Node): string | undefined {
  const node = withShells(expression);
  const { parent } = node;
  if (ast.isExportSpecifier(parent)) return parent.name.text;
  if (ast.isExportAssignment(parent)) return DEFAULT;
  if (isAssignment(parent)) return parent.right === node ? commonJsName(parent.left) : undefined;
  if (!parent.parent || !isExportTable(parent.parent)) return undefined;
  if (ast.isSpreadAssignment(parent)) return EVERYTHING;
  const isValue = ast.isShorthandPropertyAssignment(parent) ||
    (ast.isPropertyAssignment(parent) && parent.initializer === node);
  return isValue ? nameNodeOf(parent)?.text : undefined;
}

function valuesOf(statement: ast.Node): readonly ast.Node[] {
  if (ast.isExportAssignment(statement)) return [statement.expression];
  if (ast.isExportDeclaration(statement) && !statement.moduleSpecifier && statement.exportClause) {
    const clause = statement.exportClause;
    return ast.isNamedExports(clause) ? clause.elements.map(({ propertyName, name }) => propertyName ?? name) : [];
  }
  if (!ast.isExpressionStatement(statement)) return [];
  const values: ast.Node[] = [];
  for (let node: ast.Node = statement.expression; isAssignment(node); node = node.right) values.push(node.right);
  const table = values.map(unwrap).filter(ast.isObjectLiteralExpression).find(isExportTable);
  const entries = table?.properties.map((entry) =>
    ast.isPropertyAssignment(entry) ? entry.initializer : nameNodeOf(entry)
  );
  return [...values, ...entries?.filter((entry) => entry !== undefined) ?? []];
}

/** For each top-level name that a separate statement exports, the names that it gets. */
export function separateExports(source: ast.SourceFile): Map<string, string[]> {
  const exports = new Map<string, string[]>();
  for (const value of source.statements.flatMap(valuesOf)) {
    const [local, name] = [unwrap(value), exportedAs(value)];
    if (name && ast.isIdentifier(local)) exports.getOrInsert(local.text, []).push(name);
  }
  return exports;
}
