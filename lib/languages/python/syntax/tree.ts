import { Lines } from "../../../text/lines.ts";
import type { NodeOf } from "../../syntax_tree.ts";
import type { Parse, Parsed } from "../../tree_sitter.ts";
import { statementsOf } from "../imports/statements.ts";
import type { Node } from "./file.ts";
import { withJoinedLines, withoutNewerSyntax } from "./rewrites.ts";

/** The grammar has other spellings of some expressions, for annotations and for the targets of assignments. */
const RENAMED = new Map(Object.entries({
  member_type: "attribute",
  union_type: "binary_operator",
  generic_type: "subscript",
  pattern_list: "tuple",
  tuple_pattern: "tuple",
  list_pattern: "list",
  expression_list: "tuple",
  expression_statement: "tuple",
  list_splat_pattern: "list_splat",
}));
/** One of these with a single child is replaced by that child. */
const WRAPPERS = new Set([
  "parenthesized_expression",
  "expression_statement",
  "type",
  "as_pattern_target",
  "with_item",
  "dotted_name",
]);
const SKIPPED = new Set(["line_continuation", "string_start", "string_content", "string_end", "type_conversion"]);
const CONTINUES = /^(else|elif|except|finally)\b/;

function makeNode({ type: written, field, start, end, children }: NodeOf<Node>, name = ""): Node {
  const type = RENAMED.get(written) ?? written;
  const node = { type, field, start, end, name, parent: undefined, children, scope: undefined, flow: undefined };
  for (const inner of children) inner.parent = node;
  return node;
}

/** Moves a node out of its parent and around it. The parent gets the node's `operand` in its place. */
function hoisted(parent: NodeOf<Node>, inner: Node, operand: Node): Node {
  const children = parent.children.map((one) => one === inner ? operand : one);
  const made = makeNode({ ...parent, field: operand.field, children });
  if (children[0] === operand) made.start = operand.start;
  else made.end = operand.end;
  operand.field = inner.field;
  return makeNode({ ...parent, type: inner.type, children: inner.children.map((one) => one === operand ? made : one) });
}

/** Gives each expression one shape, and the shape that Python gives it. */
function normalized(node: NodeOf<Node>): Node {
  const { type, field, start, children } = node;
  const [first, second, third] = children;
  if (!first) return makeNode(node);
  if (!second && WRAPPERS.has(type)) return Object.assign(first, { field });
  if (type === "generic_type") return makeNode({ ...node, children: [first, ...second?.children ?? []] });
  if (type === "dotted_name") {
    return children.reduce((object, name) =>
      makeNode({ type: "attribute", field, start, end: name.end, children: [object, name] })
    );
  }
  // The grammar reads `*a()` as `(*a)()`, and takes `x :=` and `as x` for parts of a conditional's branches.
  const isMisplaced = type === "conditional_expression"
    ? first.type === "named_expression"
    : first.type === "list_splat" && /^(call|attribute|subscript)$/.test(type);
  if (isMisplaced && first.start === start) return hoisted(node, first, first.children[first.children.length - 1]);
  const endsInAlias = type === "conditional_expression" && third?.type === "as_pattern";
  return endsInAlias ? hoisted(node, third, third.children[0]) : makeNode(node);
}

/** `text` starts at `offset` in its file. */
function parsePart(text: string, offset: number, parse: Parse): Parsed<Node> {
  return parse(text, offset, (node) => {
    if (node.type === "identifier") return makeNode(node, text.slice(node.start - offset, node.end - offset));
    return SKIPPED.has(node.type) ? undefined : normalized(node);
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
  const { nodes, errorAt } = parsePart(`(${inner})`, string.start + quote.length - 1, parse);
  if (errorAt === undefined) string.children = nodes;
  for (const type of string.children) type.parent = string;
}
