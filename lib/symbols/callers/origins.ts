import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { accessAround, isModuleLoad, rootOf } from "../syntax/nodes.ts";
import { isDestructured, type Meanings } from "./meanings.ts";

function specifierIn(node: ast.Node): ast.Node | undefined {
  if (ast.isCallExpression(node)) return isModuleLoad(node) ? node.arguments[0] : undefined;
  if (ast.isImportDeclaration(node) || ast.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ast.isImportEqualsDeclaration(node)) {
    return ast.isExternalModuleReference(node.moduleReference) ? node.moduleReference.expression : undefined;
  }
  if (ast.isVariableDeclaration(node)) return node.initializer && specifierIn(rootOf(node.initializer));
  const isPart = ast.isImportOrExportSpecifier(node) || ast.isNamedImports(node) || ast.isNamedExports(node) ||
    ast.isNamespaceImport(node) || ast.isImportClause(node) || ast.isBindingElement(node) || ast.isBindingPattern(node);
  return isPart ? specifierIn(node.parent) : undefined;
}

/** The runtime's own objects, which have no types where nothing is installed. */
const PLATFORM = new Set(["Bun", "Buffer", "Deno", "process", "require"]);

/**
 * Whether a name that the compiler cannot resolve comes straight from the platform or from an outside package, as in
 * `join(…)` or `path.join(…)`. That much is clear even when the package is not installed.
 */
export async function isFromOutside(
  { parsed, node }: Located,
  compilation: Compilation,
  meanings: Meanings,
): Promise<boolean> {
  const root = rootOf(accessAround(node) ?? node);
  const isBinding = isDestructured(node) || ast.isImportOrExportSpecifier(node.parent);
  const own = !isBinding && ast.isIdentifier(root) ? (await meanings.declared(root)).own : undefined;
  if (!own?.declarations.length && ast.isIdentifier(root) && PLATFORM.has(root.text)) return true;
  const [declaration] = own ? await compilation.locate(own.declarations.slice(0, 1)) : [];
  const specifier = specifierIn(isBinding ? node.parent : declaration?.node ?? root);
  if (!specifier || !ast.isStringLiteralLikeNode(specifier) || compilation.resolve(parsed.file, specifier.text)) {
    return false;
  }
  return compilation.workspace.isPackage(parsed.file, specifier.text);
}
