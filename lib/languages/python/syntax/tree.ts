import { Lines } from "../../../text/lines.ts";
import { child, type NodeOf } from "../../syntax_tree.ts";
import type { Parse, Parsed } from "../../tree_sitter.ts";
import { statementsOf } from "../imports/statements.ts";
import type { Node } from "./file.ts";
import { withJoinedLines, withoutNewerSyntax } from "./rewrites.ts";

export { child };

/** The grammar has a second spelling of some expressions, for annotations. */
const RENAMED = new Map(Object.entries({
  member_type: "attribute",
  union_type: "binary_operator",
  type: "parenthesized_expression",
  as_pattern_target: "parenthesized_expression",
  pattern_list: "tuple",
  tuple_pattern: "tuple",
  list_pattern: "list",
  expression_list: "tuple",
  list_splat_pattern: "list_splat",
}));
const SKIPPED = new Set(["line_continuation", "string_start", "string_content", "string_end", "type_conversion"]);
const CONTINUES = /^(else|elif|except|finally)\b/;

function makeNode({ type: written, field, start, end, children }: NodeOf<Node>, name = ""): Node {
  const type = RENAMED.get(written) ?? written;
  const node = { type, field, start, end, name, parent: undefined, children, scope: undefined, flow: undefined };
  for (const inner of children) inner.parent = node;
  return node;
}

/** `text` starts at `offset` in its file. */
function parsePart(text: string, offset: number, parse: Parse): Parsed<Node> {
  return parse(text, offset, (node) => {
    if (node.type === "identifier") return makeNode(node, text.slice(node.start - offset, node.end - offset));
    return SKIPPED.has(node.type) ? undefined : makeNode(node);
  });
}

/** Where each top-level statement starts, with its decorators and clauses. */
function topLevelStarts(text: string): number[] {
  const top = statementsOf(text).statements.filter(({ start, indent }) => indent === 0 && text[start - 1] !== ";");
  const firsts = top.filter(({ text }, at) => at > 0 && !CONTINUES.test(text) && !top[at - 1].text.startsWith("@"));
  return [0, ...firsts.map(({ start }) => start)];
}

/** The statements of a text that the grammar refuses. */
function parseAgain(refused: string, parse: Parse): Parsed<Node> {
  const text = withoutNewerSyntax(refused);
  const joined = parsePart(withJoinedLines(text), 0, parse);
  if (joined.errorAt === undefined) return joined;
  // One open bracket would hide all that follows it, so the statements of a broken file are parsed one by one.
  const parts = topLevelStarts(text).map((start, at, all) => parsePart(text.slice(start, all[at + 1]), start, parse));
  const { errorAt } = parts.find((part) => part.errorAt !== undefined) ?? joined;
  return { nodes: parts.flatMap(({ nodes }) => nodes), errorAt };
}

/** A file's tree, and the line of its first syntax error. */
export function parseTree(original: string, parse: Parse): { root: Node; errorLine?: number } {
  const text = `${original.replace(/\r(?!\n)/g, "\n")}\n`;
  const whole = parsePart(text, 0, parse);
  const { nodes, errorAt } = whole.errorAt === undefined ? whole : parseAgain(text, parse);
  const root = makeNode({ type: "module", field: null, start: 0, end: original.length, children: nodes });
  return { root, errorLine: errorAt === undefined ? undefined : new Lines(original).numberAt(errorAt) };
}

/** Parses a type that is written in a string, and makes it the string's child. */
export function parseQuoted(string: Node, text: string, parse: Parse): void {
  const [, quote, inner] = /^("""|'''|["'])([^]*)\1$/.exec(text.slice(string.start, string.end)) ?? [];
  if (!inner) return;
  const { nodes: [statement], errorAt } = parsePart(`(${inner})`, string.start + quote.length - 1, parse);
  if (statement && errorAt === undefined) string.children = statement.children;
  for (const type of string.children) type.parent = string;
}

/** The text of a string literal that has no placeholder. */
export function stringValue(node: Node | undefined, text: string): string | undefined {
  if (node?.type !== "string") return undefined;
  return /^[ru]?("""|'''|["'])([^]*)\1$/i.exec(text.slice(node.start, node.end))?.[2];
}

/** An expression without the brackets around it. */
export function bare(node: Node): Node {
  let inner = node;
  while (inner.type === "parenthesized_expression" && inner.children.length > 0) inner = inner.children[0];
  return inner;
}

/** `a.b.c` for a chain of names, and nothing for any other expression. */
export function dottedName(node: Node | undefined): string | undefined {
  const inner = node && bare(node);
  if (inner?.type === "dotted_name") return inner.children.map(({ name }) => name).join(".");
  if (inner?.type === "named_expression") return inner.children[0].name;
  if (inner?.type !== "attribute") return inner?.name || undefined;
  const object = dottedName(inner.children[0]);
  return object && `${object}.${inner.children[1]?.name}`;
}

/** The name that an expression ends in: `b` in `a.b`, and in `a.b[int]`. */
export function lastName(node: Node | undefined): Node | undefined {
  const inner = node && bare(node);
  if (inner?.type === "subscript" || inner?.type === "generic_type") return lastName(inner.children[0]);
  return inner?.type === "attribute" ? inner.children[1] : inner?.name ? inner : undefined;
}

/** What stands in the brackets of `a[b, c]`. */
export function subscriptsOf(node: Node): Node[] {
  return node.type === "generic_type" ? node.children[1]?.children ?? [] : node.children.slice(1);
}

export function argumentsOf(call: Node): Node[] {
  const list = child(call, "arguments");
  return list?.type === "argument_list" ? list.children : list ? [list] : [];
}

/** The expression that a name stands for: the name itself, or `a.b` for its `b`. */
export function expressionOf(name: Node): Node {
  return name.parent?.type === "attribute" && name.parent.children[1] === name ? name.parent : name;
}
