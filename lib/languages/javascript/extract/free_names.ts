import ts from "typescript";
import type { Code } from "../../language.ts";
import { DEFAULT } from "../../language.ts";
import { isRead, isScope } from "./erasure.ts";

/** What auto-imports need to know of a script. */
export interface Names {
  /** Each name that it uses and does not declare, with where it first does. */
  free: { name: string; position: number; isType: boolean }[];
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
    declaration.forEachChild((child) => boundBy(child).length > 0 ? boundBy(child) : undefined) ?? []
  );
}

export function namesOf({ text, extension }: Code): Names {
  const source = ts.createSourceFile(`file${extension}`, text, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: ts.JSDocParsingMode.ParseNone,
  });
  const reads: Names["free"] = [];
  const scopes = new Map<string, ts.Node[]>();
  const queue: [node: ts.Node, scope: ts.Node, isType: boolean][] = [[source, source, false]];
  for (const [parent, scope, isType] of queue) {
    if (ts.isExportDeclaration(parent) && parent.moduleSpecifier) continue;
    // Vue looks a component up by this name, and its build imports that one.
    const isLookUp = ts.isCallExpression(parent) && ts.isIdentifier(parent.expression) &&
      parent.expression.text === "resolveComponent";
    parent.forEachChild((node) => {
      if (isLookUp && ts.isStringLiteralLike(node)) reads.push({ name: node.text, position: node.end - 1, isType });
      if (!ts.isIdentifier(node)) {
        const isInType = isType || ts.isInterfaceDeclaration(node) ||
          (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node));
        queue.push([node, isScope(parent) ? parent : scope, isInType]);
      } else if (isRead(node, parent)) reads.push({ name: node.text, position: node.end - 1, isType });
      else if (declares(parent) && "name" in parent && parent.name === node) {
        scopes.getOrInsert(node.text, []).push(scope);
      }
    });
  }
  const free = reads.filter(({ name, position }) =>
    !scopes.get(name)?.some(({ pos, end }) => pos <= position && position < end)
  )
    .sort((a, b) => Number(a.isType) - Number(b.isType) || a.position - b.position);
  return {
    free: [...Map.groupBy(free, ({ name }) => name).values()].map(([first]) => first),
    exports: source.statements.flatMap(exportsOf),
    stars: source.statements.filter(ts.isExportDeclaration).filter(({ exportClause }) => !exportClause)
      .flatMap(({ moduleSpecifier: from }) => from && ts.isStringLiteral(from) ? [from.text] : []),
  };
}
