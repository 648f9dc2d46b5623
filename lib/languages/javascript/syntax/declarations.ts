import * as ast from "tsnative/ast";
import { commonJsName, isExportTable, separateExports } from "./exports.ts";
import { DEFAULT } from "../../language.ts";
import { childrenOf, hasModifier, isAssignment, nameNodeOf, statementOf } from "./nodes.ts";
import { type Declared, type Found, recognise, type Scope } from "./recognise.ts";

/** Whether two declarations of one name make one symbol. */
function merges(first: ast.Node, second: ast.Node): boolean {
  const isStatic = (node: ast.Node): boolean => hasModifier(node, "Static");
  return statementOf(first).parent === statementOf(second).parent && isStatic(first) === isStatic(second);
}

function ownExportNames(node: ast.Node, name: string): string[] {
  if (ast.isExportAssignment(node) || hasModifier(node, "Default")) return [DEFAULT];
  if (isAssignment(node)) return [commonJsName(node.left) ?? []].flat();
  return hasModifier(node, "Export") || isExportTable(node.parent) ? [name] : [];
}

function isPublicMember(node: ast.Node, name: string, container: Declared): boolean {
  if (container.kind === "namespace") return hasModifier(node, "Export") || (node.flags & ast.NodeFlags.Ambient) !== 0;
  return !name.startsWith("#") && !hasModifier(node, "Private");
}

/** The symbols of a module, in source order. */
export function declarationsOf(source: ast.SourceFile): Declared[] {
  const separate = separateExports(source);
  const all: Declared[] = [];
  const byName = new Map<string, Declared[]>();

  function declare(node: ast.Node, { name, kind, prefix }: Found, scope: Scope): Declared {
    // In `const add = curry(function add() {})`, both names are the one symbol.
    if (ast.isFunctionExpression(node) && scope.container?.name === name && !scope.local) {
      return Object.assign(scope.container, { kind, nodes: [...scope.container.nodes, node] });
    }
    const path = (prefix ?? scope.prefix) + name;
    const namesakes = byName.get(path) ?? [];
    const merged = namesakes.at(-1);
    if (merged && (merges(merged.nodes[0], node) || (isAssignment(node) && merged.kind === "property"))) {
      merged.nodes.push(node);
      if (merged.kind === "interface" || merged.kind === "type") merged.kind = kind;
      return merged;
    }
    const owner = prefix === undefined ? undefined : byName.get(prefix.slice(0, -1))?.at(-1);
    const container = owner ?? scope.container;
    const local = owner?.local ?? scope.local;
    const exportNames = container || local ? [] : [...ownExportNames(node, name), ...separate.get(path) ?? []];
    const exported = exportNames.length > 0 ||
      (!local && !!container?.exported && isPublicMember(node, name, container));
    const unique = namesakes.length > 0 ? `${path}~${namesakes.length + 1}` : path;
    const declared = { name: unique, kind, nodes: [node], container, local, exported, exportNames };
    namesakes.push(declared);
    byName.set(path, namesakes);
    all.push(declared);
    return declared;
  }

  const { text } = source;
  let [nextBrace, nextArrow] = [-1, -1];
  const stack: [ast.Node, Scope][] = childrenOf(source).reverse().map((node) => [node, { prefix: "", local: false }]);
  for (let next = stack.pop(); next; next = stack.pop()) {
    const [node, outer] = next;
    // The compiler makes nodes from the JSDoc of JavaScript files. They lie outside their parent's text.
    if (node.flags & ast.NodeFlags.Reparsed || ast.isImportDeclaration(node)) continue;
    const found = recognise(node, outer);
    const container = found && declare(node, found, outer);
    // Whatever holds a declaration has a brace, so most of a file need not be decoded. The exceptions are statements:
    // those outside functions, and those with an arrow.
    const { pos, end } = node;
    if (nextBrace < pos) nextBrace = text.indexOf("{", pos) >>> 0;
    if (nextArrow < pos) nextArrow = text.indexOf("=>", pos) >>> 0;
    const isException = (): boolean =>
      (!outer.local || nextArrow < end) && (ast.isStatement(node) || ast.isVariableDeclarationList(node));
    if (nextBrace >= end && !isException()) continue;
    const key = !found && !outer.local && ast.isPropertyAssignment(node) ? nameNodeOf(node)?.text : undefined;
    const scope = {
      container: container ?? outer.container,
      prefix: container ? `${container.name}.` : key ? `${outer.prefix}${key}.` : outer.prefix,
      local: outer.local || ast.isFunctionLike(node) || ast.isClassStaticBlockDeclaration(node),
    };
    for (const child of childrenOf(node).reverse()) stack.push([child, scope]);
  }
  return all;
}
