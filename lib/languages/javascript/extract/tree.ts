import * as ts from "typescript";
import type { Code } from "../../language.ts";

export function parseScript({ text, extension }: Code, withJsDoc = false): ts.SourceFile {
  return ts.createSourceFile(`file${extension}`, text, {
    languageVersion: ts.ScriptTarget.Latest,
    jsDocParsingMode: withJsDoc ? ts.JSDocParsingMode.ParseAll : ts.JSDocParsingMode.ParseNone,
  });
}

export function isScope(node: ts.Node): boolean {
  return ts.isBlock(node) || ts.isModuleBlock(node) || ts.isFunctionLike(node) || ts.isCaseBlock(node) ||
    ts.isCatchClause(node) ||
    ts.isIterationStatement(node, false);
}

export function isNameOf(node: ts.Identifier, parent: ts.Node): boolean {
  return "name" in parent && parent.name === node;
}

/** Whether an identifier reads a variable, rather than names a property or a declaration. */
export function isRead(node: ts.Identifier, parent: ts.Node): boolean {
  if (ts.isShorthandPropertyAssignment(parent)) return true;
  if (ts.isExportSpecifier(parent)) return (parent.propertyName ?? parent.name) === node;
  if (ts.isQualifiedName(parent)) return parent.left === node;
  return !isNameOf(node, parent) && !("propertyName" in parent && parent.propertyName === node);
}
