import * as ast from "tsnative/ast";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { accessAround, isModuleLoad, rootOf } from "../syntax/nodes.ts";
import { isDestructured } from "../syntax/name_uses.ts";
import type { Meanings } from "./meanings.ts";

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

/** Globals of runtimes and test runners, which have no types where nothing is installed. */
const PLATFORM = new Set(["Bun", "Buffer", "Deno", "cy", "expect", "jest", "process", "require", "vi"]);

/** The specifier of the import that a name, or the object that it is a member of, comes straight from. */
export async function originOf(
  { node }: Located,
  compilation: Compilation,
  meanings: Meanings,
): Promise<ast.StringLiteralLikeNode | undefined> {
  let source = isDestructured(node) || ast.isImportOrExportSpecifier(node.parent)
    ? node.parent
    : rootOf(accessAround(node) ?? node);
  if (ast.isIdentifier(source)) {
    const { own } = await meanings.declared(source);
    source = (await compilation.locate(own?.declarations.slice(0, 1) ?? []))[0]?.node ?? source;
  }
  const specifier = specifierIn(source);
  return specifier && ast.isStringLiteralLikeNode(specifier) ? specifier : undefined;
}

/**
 * Whether a name that the compiler cannot resolve comes straight from the platform or from an outside package, as in
 * `join(…)` or `path.join(…)`. That much is clear even when the package is not installed.
 */
export async function isFromOutside(mention: Located, compilation: Compilation, meanings: Meanings): Promise<boolean> {
  const { parsed: { file }, node } = mention;
  const root = rootOf(accessAround(node) ?? node);
  if (ast.isIdentifier(root) && PLATFORM.has(root.text) && !(await meanings.declared(root)).symbol) return true;
  const specifier = (await originOf(mention, compilation, meanings))?.text;
  return specifier !== undefined && !compilation.resolve(file, specifier) &&
    !compilation.workspace.isUnresolved(file, specifier);
}
