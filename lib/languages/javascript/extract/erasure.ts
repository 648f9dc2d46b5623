import * as ts from "typescript";
import { wordPositions } from "../../../text/lines.ts";
import type { Code } from "../../language.ts";
import { withoutOtherBlocks } from "./blocks.ts";
import type { Erasure } from "./import.ts";
import { isNameOf, isRead, isScope, parseScript } from "./tree.ts";
import { doubtfulImports } from "./value_uses.ts";

/** What JSX may be compiled to a call of, besides the names that a file's own pragmas give. */
const JSX_FACTORIES = ["React", "h", "jsx", "createElement", "Fragment"];
const JSX_PRAGMA = /@jsx(?:Frag)?\s+([\w$]+)/g;
const ALIAS = /\bimport\s+([\w$]+)\s*=/g;
/** Stands for the name of an import that is kept however it is used, such as `import "./setup"`. */
const ALWAYS = "";

/** The specifier of an import statement that is not `import type`, and the names that it does not mark as types. */
function bindingsOf(statement: ts.Statement): [specifier: ts.Expression, names: string[]] | undefined {
  if (ts.isImportEqualsDeclaration(statement)) {
    const { moduleReference: reference, isTypeOnly, name, modifiers } = statement;
    if (isTypeOnly || !ts.isExternalModuleReference(reference)) return undefined;
    return [reference.expression, [modifiers ? ALWAYS : name.text]];
  }
  // dependency-cruiser lists a specifier's imports and re-exports as one, so a re-export must keep them all.
  if (ts.isExportDeclaration(statement) && statement.moduleSpecifier && !statement.isTypeOnly) {
    const { moduleSpecifier, exportClause: clause } = statement;
    const isTypeOnly = clause && ts.isNamedExports(clause) && clause.elements.every((one) => one.isTypeOnly);
    return [moduleSpecifier, isTypeOnly ? [] : [ALWAYS]];
  }
  if (!ts.isImportDeclaration(statement)) return undefined;
  if (!statement.importClause) return [statement.moduleSpecifier, [ALWAYS]];
  const { name, namedBindings: named, phaseModifier } = statement.importClause;
  if (phaseModifier === ts.SyntaxKind.TypeKeyword) return undefined;
  const others = !named ? [] : ts.isNamedImports(named) ? named.elements.filter((one) => !one.isTypeOnly) : [named];
  return [statement.moduleSpecifier, [...name ? [name.text] : [], ...others.map((other) => other.name.text)]];
}

function isLocalAlias(node: ts.Node): node is ts.ImportEqualsDeclaration {
  return ts.isImportEqualsDeclaration(node) && !node.modifiers && !ts.isExternalModuleReference(node.moduleReference);
}

function isErased(node: ts.Node): boolean {
  if (ts.isHeritageClause(node)) return node.token === ts.SyntaxKind.ImplementsKeyword;
  if (ts.isExportDeclaration(node)) return node.isTypeOnly || node.moduleSpecifier !== undefined;
  if (ts.isExportSpecifier(node)) return node.isTypeOnly;
  if (ts.isTypeNode(node)) return !ts.isExpressionWithTypeArguments(node);
  return ts.isImportDeclaration(node) || ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) ||
    (ts.canHaveModifiers(node) && !!node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DeclareKeyword));
}

function declaresVariable(node: ts.Node): boolean {
  return ts.isVariableDeclaration(node) || ts.isParameter(node) || ts.isBindingElement(node) ||
    ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node) || ts.isEnumDeclaration(node);
}

/** The types that `emitDecoratorMetadata` turns into values: those in the signature of a decorated class or member. */
function metadataTypes(node: ts.Node): (ts.TypeNode | undefined)[] {
  if (!ts.isClassLike(node)) return [];
  const isDecorated = (one: ts.Node): boolean => ts.canHaveDecorators(one) && ts.getDecorators(one) !== undefined;
  return node.members.flatMap((member) => {
    if (ts.isPropertyDeclaration(member)) return isDecorated(member) ? [member.type] : [];
    if (!ts.isFunctionLike(member)) return [];
    const decorated = [ts.isConstructorDeclaration(member) ? node : member, ...member.parameters].some(isDecorated);
    return decorated ? [member.type, ...member.parameters.map(({ type }) => type)] : [];
  });
}

function leadingNames(type: ts.Node | undefined): string[] {
  if (!type) return [];
  if (ts.isIdentifier(type)) return [type.text];
  if (ts.isUnionTypeNode(type)) return type.types.flatMap(leadingNames);
  return leadingNames(ts.isTypeReferenceNode(type) ? type.typeName : ts.isQualifiedName(type) ? type.left : undefined);
}

function jsxFactoriesOf(text: string): string[] {
  return [...JSX_FACTORIES, ...text.matchAll(JSX_PRAGMA).map(([, name]) => name)];
}

/** Which of the names the compiled file still reads, and which it reads only in decorators' metadata. */
function usesOf(source: ts.SourceFile, names: Set<string>): Record<"values" | "metadata", Set<string>> {
  const [reads, shadows]: [name: string, where: ts.Node][][] = [[], []];
  const metadata = new Set<string>();
  let hasJsx = false;
  const queue: [node: ts.Node, scope: ts.Node][] = [[source, source]];
  for (const [parent, scope] of queue) {
    const inner = isScope(parent) ? parent : scope;
    hasJsx ||= ts.isJsxOpeningLikeElement(parent) || ts.isJsxFragment(parent);
    for (const name of metadataTypes(parent).flatMap(leadingNames)) metadata.add(name);
    ts.forEachChild(parent, (node) => {
      if (!ts.isIdentifier(node)) {
        if (!isErased(node) && !(parent === source && isLocalAlias(node))) queue.push([node, inner]);
      } else if (names.has(node.text) && isRead(node, parent)) reads.push([node.text, node]);
      else if (names.has(node.text) && declaresVariable(parent) && isNameOf(node, parent)) {
        shadows.push([node.text, scope]);
      }
    });
  }
  const scopesOf = Map.groupBy(shadows, ([name]) => name);
  const imported = reads.filter(([name, { end }]) =>
    !scopesOf.get(name)?.some(([, scope]) => scope.pos < end && end <= scope.end)
  );
  const factories = hasJsx ? jsxFactoriesOf(source.text) : [];
  return { values: new Set([ALWAYS, ...imported.map(([name]) => name), ...factories]), metadata };
}

/** The part of a script that tells how some imported names are used. JSX uses its factory without naming it. */
function partUsing(names: Set<string>, text: string): string {
  if (jsxFactoriesOf(text).some((name) => names.has(name))) return text;
  const words = [...names, ...text.matchAll(ALIAS).map(([, name]) => name)];
  return withoutOtherBlocks(text, words.flatMap((word) => wordPositions(text, word)));
}

/** The specifiers of a whole TypeScript file whose import statements bind no name that is used as a value. */
export function erasuresOf({ text, extension }: Code): Map<string, Erasure> {
  const doubtful = new Set([...doubtfulImports(text)].flat());
  const source = parseScript({ text: partUsing(doubtful, text), extension });
  const namesOf = new Map<string, string[]>();
  for (const [specifier, names] of source.statements.map(bindingsOf).filter((found) => found !== undefined)) {
    if (!ts.isStringLiteralLike(specifier)) continue;
    namesOf.getOrInsert(specifier.text, []).push(...names.map((name) => doubtful.has(name) ? name : ALWAYS));
  }
  // `import B = A.B` uses `A` only if `B` is used.
  for (const { name, moduleReference } of source.statements.filter(isLocalAlias)) {
    const [used] = leadingNames(moduleReference);
    for (const names of namesOf.values()) if (names.includes(used)) names.push(name.text);
  }
  const { values, metadata } = usesOf(source, new Set([...namesOf.values()].flat()));
  return new Map(
    [...namesOf].filter(([, names]) => !names.some((name) => values.has(name)))
      .map(([specifier, names]) => [specifier, names.some((name) => metadata.has(name)) ? "metadata" : "types"]),
  );
}
