import { Lines } from "../../../text/lines.ts";
import type { Parse } from "../../tree_sitter.ts";
import { Builder, UNREACHABLE } from "./builder.ts";
import { Expressions } from "./expressions.ts";
import type { ParsedFile, PythonFile } from "./file.ts";
import { Statements } from "./statements.ts";
import { symbolsOf } from "./symbols.ts";
import { parseTree, stringValue } from "./tree.ts";

function listedInAll({ bindings, uses, text }: PythonFile): PythonFile["all"] {
  const assigned = bindings.filter(({ name, scope }) => name === "__all__" && scope.kind === "module");
  if (assigned.length === 0) return undefined;
  const all = { names: new Set<string>(), isWhole: true };
  const queue = [...assigned.map(({ node }) => node), ...uses.get("__all__") ?? []].flatMap(({ parent }) => {
    if (parent?.type === "attribute") return parent.parent?.type === "call" ? parent.parent.children[1].children : [];
    return parent?.type.endsWith("assignment") ? parent.children.slice(-1) : [];
  });
  for (const node of queue) {
    const name = stringValue(node, text);
    if (name !== undefined) all.names.add(name);
    else if (/^(list|tuple|binary_operator|parenthesized_expression)$/.test(node.type)) queue.push(...node.children);
    else all.isWhole = false;
  }
  return all;
}

/** Parses a file, and finds its scopes, bindings and symbols. It knows no other file. */
export function parseFile(path: string, text: string, parse: Parse): ParsedFile {
  const { root, errorLine } = parseTree(text, parse);
  const empty = { bindings: [], renamed: new Map(), uses: new Map(), followed: new Set<string>() };
  const file: PythonFile = { path, text, lines: new Lines(text), errorLine, ...empty };
  const builder = new Builder(file, root);
  const statements = new Statements(builder, new Expressions(builder, parse));
  try {
    for (const statement of root.children) {
      const before = builder.flow;
      statements.read(statement);
      // Importers still need the names of a module that ends in `raise`.
      if (builder.flow === UNREACHABLE) builder.flow = before;
    }
  } catch (error) {
    throw error instanceof RangeError ? new Error("its code is nested too deeply") : error;
  }
  file.all = listedInAll(file);
  return Object.assign(file, { scope: builder.module, end: builder.flow, ...symbolsOf(file) });
}
