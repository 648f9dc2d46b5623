import { createHash } from "node:crypto";
import * as ast from "tsnative/ast";
import type { ExportFingerprint } from "../../../protocol/symbols.ts";
import { EVERYTHING } from "../../language.ts";
import { type Declared, valueOf } from "./recognise.ts";
import { importUsesOf } from "./imports.ts";
import { childrenOf, isFunctionValue, nameNodeOf, walk } from "./nodes.ts";
import type { Parsed } from "./parsed.ts";
import { coreOf } from "./wrappers.ts";

/** What a node adds to the meaning of its children. Comments, layout and quotes add nothing. */
function tokenOf(node: ast.Node, children: number): string {
  const text = "text" in node && typeof node.text === "string" ? node.text : "";
  const operator = "operator" in node ? node.operator : node.flags & ast.NodeFlags.BlockScoped;
  return `${node.kind} ${operator} ${children} ${ast.isJsxText(node) ? text.trim().replace(/\s+/g, " ") : text}`;
}

function fingerprint(roots: ast.Node[], leftOut: Set<ast.Node>): string {
  const hash = createHash("sha1");
  const counts = (node: ast.Node): boolean => !leftOut.has(node);
  for (const root of roots) {
    const nodes = walk(root, counts).filter((node) => !ast.isParenthesizedExpression(node));
    hash.update(JSON.stringify(nodes.map((node) => tokenOf(node, childrenOf(node).filter(counts).length)).toArray()));
  }
  return hash.digest("hex").slice(0, 16);
}

/** The part of a declaration that its users cannot see. */
function bodiesOf(node: ast.Node): ast.Node[] {
  const value = valueOf(node);
  const core = value && coreOf(value);
  if (core && isFunctionValue(core)) return [core.body];
  if (value) return [value];
  if (ast.isClassDeclaration(node)) return [...node.members];
  if (ast.isModuleDeclaration(node) || ast.isFunctionLike(node)) {
    return childrenOf(node).filter((child) => ast.isBlock(child) || ast.isModuleBlock(child));
  }
  return [];
}

/** Those of a declaration and of its parameters. They say what a framework does with it, and ask nothing of callers. */
function decoratorsOf(node: ast.Node): ast.Node[] {
  const children = childrenOf(node);
  return [...children, ...children.filter(ast.isParameterDeclaration).flatMap(childrenOf)].filter(ast.isDecorator);
}

/** A parameter or a field that users need not give. */
function isOptional(node: ast.Node): boolean {
  if (ast.isParameterDeclaration(node)) return !!(node.questionToken ?? node.initializer ?? node.dotDotDotToken);
  if (ast.isBindingElement(node) || ast.isEnumMember(node)) return true;
  return ast.isTypeElement(node) && childrenOf(node).some(({ kind }) => kind === ast.SyntaxKind.QuestionToken);
}

function partsOf(nodes: ast.Node[], hidden: Set<ast.Node>): ExportFingerprint["parts"] {
  const optional = nodes.flatMap((root) => walk(root, (node) => !hidden.has(node)).filter(isOptional).toArray());
  const leftOut = hidden.union(new Set(optional));
  // A parameter is known by its place, and a field by its name.
  const placeOf = (node: ast.Node): number =>
    ast.isParameterDeclaration(node) ? childrenOf(node.parent).filter(ast.isParameterDeclaration).indexOf(node) : 0;
  return {
    required: fingerprint(nodes, leftOut),
    optional: optional.map((node) => `${placeOf(node)} ${fingerprint([node], leftOut)}`),
  };
}

/** How a declaration is exported, and what it is called inside its module, are no part of its signature. */
function labelsOf(node: ast.Node): ast.Node[] {
  const keywords = [ast.SyntaxKind.ExportKeyword, ast.SyntaxKind.DefaultKeyword];
  return childrenOf(node).filter((child) => keywords.includes(child.kind) || child === nameNodeOf(node));
}

/** The members of a type are its signature, so only those of classes and namespaces are exports of their own. */
function standsAlone({ exported, container }: Declared): boolean {
  return exported && (!container || container.kind === "class" || container.kind === "namespace");
}

/** Each export of a module, with hashes that tell a changed signature from a changed body. */
export function fingerprintsOf(parsed: Parsed): ExportFingerprint[] {
  const exports = parsed.declarations.filter(standsAlone);
  const separate = new Set(exports.flatMap(({ nodes }) => nodes));
  const own = exports.map((declared): ExportFingerprint => {
    const { name, kind, line } = parsed.symbol(declared);
    const bodies = declared.nodes.flatMap((node) => [...decoratorsOf(node), ...bodiesOf(node)]);
    const hidden = new Set([...bodies, ...declared.nodes.flatMap(labelsOf)]);
    return {
      name,
      kind,
      line,
      ...declared.exportNames.length > 0 && { exportedAs: declared.exportNames },
      signature: fingerprint(declared.nodes, hidden),
      body: fingerprint(bodies.filter((body) => !separate.has(body)), separate),
      parts: partsOf(declared.nodes, hidden),
    };
  });
  const passed = importUsesOf(parsed).flatMap(({ reexports, line, specifier }) =>
    reexports.map(({ name, as }): ExportFingerprint => ({
      name: as,
      // A module may have many wildcards.
      ...as === EVERYTHING && { exportedAs: [`* from ${specifier}`] },
      kind: "reexport",
      line,
      signature: name,
      body: specifier,
    }))
  );
  return [...own, ...passed];
}
