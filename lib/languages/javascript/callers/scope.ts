import * as ast from "tsnative/ast";
import { hasModifier, statementOf } from "../syntax/nodes.ts";

/** A file without imports or exports, whose top-level names every other such file can see. */
export function isClassicScript(source: ast.SourceFile): boolean {
  return typeof source.externalModuleIndicator !== "object" && !source.commonJsModuleIndicator;
}

/** Whether a name can only be spelled in the file that declares it. Exporting it is a step of its own. */
export function isFileLocal(name: ast.Node): boolean {
  const { parent: declaration } = name;
  if (ast.isPrivateIdentifier(name) || ast.isImportSpecifier(declaration) || ast.isImportClause(declaration)) {
    return true;
  }
  if (
    ast.isNamespaceImport(declaration) || ast.isFunctionExpression(declaration) || ast.isClassExpression(declaration)
  ) return true;
  const statement = statementOf(declaration);
  if (ast.isParameterDeclaration(statement)) return !ast.isParameterPropertyDeclaration(statement, statement.parent);
  if (!ast.isStatement(statement) || statement.flags & ast.NodeFlags.Ambient) return false;
  if (hasModifier(statement, "Export")) return hasModifier(statement, "Default");
  return !(ast.isSourceFile(statement.parent) && isClassicScript(statement.parent));
}
