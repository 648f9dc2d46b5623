import * as ast from "tsnative/ast";
import { exportedAs, separateExports } from "./exports.ts";
import { DEFAULT, EVERYTHING, type ImportUse } from "../../language.ts";
import { SNIPPET_LENGTH } from "../../../text/lines.ts";
import { calleeName, hasModifier, isFunctionValue, isModuleLoad, nameNodeOf, namesIn, withShells } from "./nodes.ts";
import type { Parsed } from "./parsed.ts";

/** The strings that name other modules. The compiler leaves out a `require` in a TypeScript file. */
export function specifiersOf(source: ast.SourceFile): ast.StringLiteralLikeNode[] {
  const required = namesIn(source, "require").map(({ parent }) => parent).filter(ast.isCallExpression).filter(
    isModuleLoad,
  )
    .flatMap((call) => call.arguments.slice(0, 1));
  return [...new Set([...source.imports, ...required])].filter(ast.isStringLiteralLikeNode).sort((a, b) =>
    a.pos - b.pos
  );
}

/** Collects what one import's module does with the names that it gets. */
class Usage {
  readonly uses = new Set<string>();
  readonly reexports: ImportUse["reexports"] = [];

  constructor(private source: ast.SourceFile, private exported: Map<string, string[]>) {}

  /** An expression stands for the export `name`, or for the whole module. */
  value(expression: ast.Node, name: string): void {
    const node = withShells(expression);
    const [{ parent }, as] = [node, exportedAs(node)];
    if (as) this.#pass(parent, name, as);
    else if (name !== EVERYTHING) this.uses.add(name);
    else if (ast.isVariableDeclaration(parent) && isModuleLoad(expression)) this.binding(parent.name, name);
    else if (ast.isVariableDeclaration(parent) && ast.isObjectBindingPattern(parent.name)) {
      this.binding(parent.name, name);
    } else if (ast.isQualifiedName(parent)) this.uses.add(parent.right.text);
    else if (ast.isPropertyAccessExpression(parent) || ast.isElementAccessExpression(parent)) {
      this.#member(parent, expression);
    } else if (!ast.isExpressionStatement(parent)) this.uses.add(EVERYTHING);
  }

  /** A name or a pattern is bound to the export `name`, or to the whole module. */
  binding(target: ast.Node, name: string): void {
    if (ast.isObjectBindingPattern(target) && name === EVERYTHING) {
      for (const element of target.elements) {
        const key = element.dotDotDotToken ? undefined : nameNodeOf(element.propertyName ?? element);
        this.binding(element.name ?? element, key?.text ?? EVERYTHING);
      }
    } else if (!ast.isIdentifier(target) || (name !== EVERYTHING && !this.exported.has(target.text))) {
      this.uses.add(name);
    } else {
      const mentions = namesIn(this.source, target.text).filter((node) =>
        ast.isIdentifier(node) && reads(node, target)
      );
      for (const mention of mentions) this.value(mention, name);
      if (mentions.length === 0 || hasModifier(target.parent, "Export")) this.uses.add(name);
    }
  }

  #pass(statement: ast.Node, name: string, as: string): void {
    this.reexports.push({ name, as });
    const replacesModule = name === EVERYTHING && as === DEFAULT && ast.isBinaryExpression(statement);
    if (replacesModule) this.reexports.push({ name, as: EVERYTHING });
  }

  #member(access: ast.Node, owner: ast.Node): void {
    const call = access.parent;
    if (isModuleLoad(owner) && ast.isCallExpression(call) && calleeName(call) === "then") {
      const [callback] = call.arguments;
      if (!callback || !isFunctionValue(callback)) this.uses.add(EVERYTHING);
      else if (callback.parameters.length > 0) this.binding(callback.parameters[0].name, EVERYTHING);
      return;
    }
    const member = nameNodeOf(access)?.text;
    if (member) this.value(access, member);
    else this.uses.add(EVERYTHING);
  }
}

/** Whether an identifier reads the binding of its name, as far as syntax can tell. */
function reads(node: ast.Node, binding: ast.Node): boolean {
  const { parent } = node;
  if (node === binding || parent === binding.parent) return false;
  if (ast.isExportSpecifier(parent)) return (parent.propertyName ?? parent.name) === node && !isFrom(parent);
  return ast.isShorthandPropertyAssignment(parent) || nameNodeOf(parent) !== node;
}

function isFrom({ parent: { parent: statement } }: ast.ExportSpecifier): boolean {
  return ast.isExportDeclaration(statement) && statement.moduleSpecifier !== undefined;
}

/** Fills in `usage` from the syntax around a specifier, and tells whether only types are asked for. */
function read(around: ast.Node, usage: Usage): boolean {
  if (ast.isImportDeclaration(around)) {
    const { name, namedBindings: bindings, phaseModifier } = around.importClause ?? {};
    const elements = bindings && ast.isNamedImports(bindings) ? [...bindings.elements] : [];
    if (name) usage.binding(name, DEFAULT);
    if (bindings && ast.isNamespaceImport(bindings)) usage.binding(bindings.name, EVERYTHING);
    for (const element of elements) usage.binding(element.name, (element.propertyName ?? element.name).text);
    return phaseModifier === ast.SyntaxKind.TypeKeyword || (!name && allTypes(elements));
  }
  if (ast.isExportDeclaration(around)) {
    const clause = around.exportClause;
    const elements = clause && ast.isNamedExports(clause) ? [...clause.elements] : [];
    if (!clause || ast.isNamespaceExport(clause)) {
      usage.reexports.push({ name: EVERYTHING, as: clause?.name.text ?? EVERYTHING });
    }
    for (const { propertyName, name } of elements) {
      usage.reexports.push({ name: (propertyName ?? name).text, as: name.text });
    }
    return around.isTypeOnly || allTypes(elements);
  }
  if (ast.isExternalModuleReference(around) && ast.isImportEqualsDeclaration(around.parent)) {
    usage.binding(around.parent.name, EVERYTHING);
    return around.parent.isTypeOnly;
  }
  if (ast.isCallExpression(around)) {
    usage.value(around, EVERYTHING);
    return false;
  }
  const qualifier = ast.isImportTypeNode(around.parent) ? around.parent.qualifier : undefined;
  usage.uses.add(qualifier?.getText().split(".")[0] ?? EVERYTHING);
  return true;
}

function allTypes(elements: { isTypeOnly: boolean }[]): boolean {
  return elements.length > 0 && elements.every(({ isTypeOnly }) => isTypeOnly);
}

export function importUsesOf(parsed: Parsed): ImportUse[] {
  const { source, lines } = parsed;
  const exported = separateExports(source);
  return specifiersOf(source).map(({ text: specifier, parent: around }) => {
    const usage = new Usage(source, exported);
    const typeOnly = read(around, usage);
    const { line, snippet } = lines.place(around.getStart());
    const quoted = ast.isStatement(around) ? parsed.quote(around, SNIPPET_LENGTH) : snippet;
    return { specifier, line, snippet: quoted, typeOnly, uses: [...usage.uses], reexports: usage.reexports };
  });
}
