import * as ast from "tsnative/ast";
import { hasModifier, statementOf } from "../syntax/nodes.ts";
import { isMinified, Lines } from "../../../text/lines.ts";
import type { Compilation } from "../compiler/compilation.ts";
import type { Script } from "../compiler/names.ts";
import type { Parsed } from "../syntax/parsed.ts";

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

function isBundle({ code: { text } }: Script): boolean {
  return text.length > 100_000 && isMinified(text.length, new Lines(text).numberAt(text.length));
}

/**
 * The bundles that have no way to name what a module declares. Searching one takes longer than the rest of a repo, and
 * could only find untyped calls that share a name.
 */
export function unrelatedBundles({ file, source }: Parsed, compilation: Compilation): Set<string> {
  const { index } = compilation.workspace;
  const bundles = isClassicScript(source) || source.isDeclarationFile ? [] : compilation.filesThat(isBundle);
  return new Set(bundles.filter((bundle) => bundle !== file && index.imports(bundle).length === 0));
}
