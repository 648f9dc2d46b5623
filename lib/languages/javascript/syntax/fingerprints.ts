import { createHash } from "node:crypto";
import * as ast from "tsnative/ast";
import type { ExportFingerprint } from "../../../protocol/symbols.ts";
import { type Declared, valueOf } from "./recognise.ts";
import { importUsesOf } from "./imports.ts";
import { childrenOf, isFunctionValue, walk } from "./nodes.ts";
import type { Parsed } from "./parsed.ts";
import { coreOf } from "./wrappers.ts";

/** What a node adds to the meaning of its children. Comments, layout and quotes add nothing. */
function tokenOf(node: ast.Node): string {
  const text = "text" in node && typeof node.text === "string" ? node.text : "";
  const operator = "operator" in node ? node.operator : node.flags & ast.NodeFlags.BlockScoped;
  return `${node.kind} ${operator} ${childrenOf(node).length} ${
    ast.isJsxText(node) ? text.trim().replace(/\s+/g, " ") : text
  }`;
}

function fingerprint(roots: ast.Node[], leftOut: Set<ast.Node>): string {
  const hash = createHash("sha1");
  for (const root of roots) {
    const tokens = walk(root, (node) => !leftOut.has(node)).filter((node) => !ast.isParenthesizedExpression(node));
    hash.update(JSON.stringify(tokens.map(tokenOf).toArray()));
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
    const bodies = declared.nodes.flatMap(bodiesOf);
    const signature = `${fingerprint(declared.nodes, new Set(bodies))} ${declared.exportNames.toSorted()}`.trim();
    return { name, kind, line, signature, body: fingerprint(bodies.filter((body) => !separate.has(body)), separate) };
  });
  const passed = importUsesOf(parsed).flatMap(({ reexports, line, specifier }) =>
    reexports.filter(({ as }) => as !== "*").map(({ name, as }): ExportFingerprint => ({
      name: as,
      kind: "reexport",
      line,
      signature: name,
      body: specifier,
    }))
  );
  return [...own, ...passed];
}
