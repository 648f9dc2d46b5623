import * as ast from "tsnative/ast";
import { type Carried, DEFAULT, EVERYTHING, type TypeChange } from "../../language.ts";
import { commonJsName, exportedAs, separateExports } from "./exports.ts";
import { importUsesOf, specifiersOf } from "./imports.ts";
import { childrenOf, isAssignment, isNamed, nameNodeOf, namesIn, nodesAt, unwrap, walk } from "./nodes.ts";
import type { Parsed } from "./parsed.ts";
import { isAmbient } from "../file_kinds.ts";

const MAY_REEXPORT = /\bexport\s*(type\s*)?[{*]|\bexport\s+default\s+[\w$]+\s*;?$|\bexports\b/m;

function isMarkupOrNothing(value: ast.Node): boolean {
  const node = unwrap(value);
  return ast.isJsxElement(node) || ast.isJsxSelfClosingElement(node) || ast.isJsxFragment(node) ||
    node.kind === ast.SyntaxKind.NullKeyword;
}

/** Whether a function's type rests on its body. It does not if it is written out, or if only markup is returned. */
function infersResult(func: ast.Node, body: ast.Node): boolean {
  if ("type" in func && func.type) return false;
  if (!ast.isBlock(body) || ("asteriskToken" in func && func.asteriskToken)) return !isMarkupOrNothing(body);
  return walk(body, (node) => !ast.isExpression(node) && !ast.isFunctionLike(node)).filter(ast.isReturnStatement)
    .some(({ expression }) => expression && !isMarkupOrNothing(expression));
}

/** Whether code at a node can bear on the type of the top-level statement that holds it. */
function shapesType(start: ast.Node, inferring: Map<ast.Node, boolean>): boolean {
  for (let node = start; !ast.isSourceFile(node.parent); node = node.parent) {
    const { parent } = node;
    // In JavaScript, `this.size = 0` declares a property.
    if (isAssignment(node) && node.left.getText().startsWith("this.") && /\.[mc]?jsx?$/.test(fileOf(node))) return true;
    if (ast.isExpressionStatement(node)) return false;
    if (ast.isVariableDeclaration(parent) && parent.type && parent.initializer === node) return false;
    const isBody = ast.isFunctionLike(parent) && "body" in parent && parent.body === node;
    if (isBody && !inferring.getOrInsertComputed(parent, () => infersResult(parent, node))) return false;
  }
  return true;
}

function fileOf(node: ast.Node): string {
  return node.getSourceFile().fileName;
}

/** The names that a top-level statement binds in its module. */
function boundBy(statement: ast.Node): string[] {
  const declares = (node: ast.Node): boolean =>
    ast.isVariableDeclarationList(node) || ast.isVariableDeclaration(node) || ast.isBindingPattern(node) ||
    ast.isBindingElement(node) || ast.isImportClause(node) || ast.isNamespaceImport(node) ||
    ast.isNamedImports(node) || ast.isImportSpecifier(node);
  if (ast.isExpressionStatement(statement) && isAssignment(statement.expression)) {
    return statement.expression.left.getText().match(/^[\w$]+/)?.filter((name) => name !== "module") ?? [];
  }
  return walk(statement, declares).filter(isNamed).flatMap((node) => [nameNodeOf(node)?.text ?? []].flat()).toArray();
}

/** The names in a module that stand for some exports of the module that a specifier names. */
function localNames({ parent }: ast.Node, names: ReadonlySet<string>): string[] {
  const has = (name: string): boolean => names.has(name) || names.has(EVERYTHING);
  if (ast.isExportDeclaration(parent)) return [];
  if (!ast.isImportDeclaration(parent)) {
    const statement = ast.findAncestor(parent, ast.isStatement);
    return [...names, ...statement ? boundBy(statement) : []];
  }
  const { name, namedBindings: bindings } = parent.importClause ?? {};
  const named = bindings && ast.isNamedImports(bindings)
    ? bindings.elements.filter((one) => has((one.propertyName ?? one.name).text)).map((one) => one.name.text)
    : [];
  const whole = bindings && ast.isNamespaceImport(bindings) ? [bindings.name.text] : [];
  return [...name && has(DEFAULT) ? [name.text] : [], ...named, ...whole];
}

/** The innermost nodes that stand on some lines. */
function leavesOn({ source, lines }: Parsed, numbers: number[]): ast.Node[] {
  const wanted = new Set(numbers);
  const positions = numbers.length === 0
    ? []
    : source.text.matchAll(/\S+/g).map(({ index }) => index).filter((at) => wanted.has(lines.numberAt(at))).toArray();
  return nodesAt(source, positions).filter((node) =>
    node !== source && (childrenOf(node).length === 0 || node.parent === source) &&
    wanted.has(lines.numberAt(node.getStart()))
  );
}

/** The exports of a module whose types may follow a change. It goes by names, and errs towards too many. */
export function carriersOf(parsed: Parsed, { lines, imported }: TypeChange): Carried {
  const { source } = parsed;
  const [exported, locals, statements] = [new Set<string>(), new Set<string>(), new Set<ast.Node>()];
  const inferring = new Map<ast.Node, boolean>();
  const separate = separateExports(source);

  function reach(node: ast.Node): void {
    const statement = ast.findAncestor(node, ({ parent }) => parent === source);
    const as = node.parent !== source && exportedAs(node);
    if (as) exported.add(as);
    if (!statement || as || statements.has(statement) || !shapesType(node, inferring)) return;
    if (ast.isImportDeclaration(statement)) {
      const binding = ast.isImportSpecifier(node.parent) ? [node.parent.name.text] : boundBy(statement);
      return binding.forEach((name) => locals.add(name));
    }
    statements.add(statement);
    const assigned = ast.isExpressionStatement(statement) && isAssignment(statement.expression) &&
      commonJsName(statement.expression.left);
    if (assigned) exported.add(assigned === DEFAULT ? EVERYTHING : assigned);
    if (ast.isExportAssignment(statement) || /^export\s+default\b/.test(statement.getText())) exported.add(DEFAULT);
    for (const name of boundBy(statement)) {
      locals.add(name);
      if (/^(@[^]*?)?export\b/.test(statement.getText())) exported.add(name);
    }
  }

  for (const specifier of specifiersOf(source)) {
    const names = imported.get(specifier.text);
    if (names) localNames(specifier, names).forEach((name) => locals.add(name));
  }
  for (const { specifier, line, reexports } of MAY_REEXPORT.test(source.text) ? importUsesOf(parsed) : []) {
    const names = imported.get(specifier) ?? new Set();
    for (const { name, as } of reexports) {
      const isEdited = lines.includes(line);
      if (as === EVERYTHING) (isEdited ? [EVERYTHING] : names).forEach((one) => exported.add(one));
      else if (isEdited || names.has(name) || (names.size > 0 && [name, ...names].includes(EVERYTHING))) {
        exported.add(as);
      }
    }
  }
  const edited = leavesOn(parsed, lines);
  edited.forEach(reach);
  for (const name of locals) {
    separate.get(name)?.forEach((as) => exported.add(as));
    namesIn(source, name).filter((node) => ast.isIdentifier(node) && !ast.isImportSpecifier(node.parent)).forEach(
      reach,
    );
  }
  const addsToOthers = (node: ast.Node): boolean =>
    ast.isModuleDeclaration(node) && /^(global|["'])/.test(node.name.getText());
  const isGlobal = (node: ast.Node): boolean =>
    isAmbient(parsed.file, source.text) || !!ast.findAncestor(node, addsToOthers);
  const declaredAround = (node: ast.Node): string[] => parsed.enclosing(node)?.name.split(".") ?? [];
  return { exports: [...exported], globals: [...new Set(edited.filter(isGlobal).flatMap(declaredAround))] };
}
