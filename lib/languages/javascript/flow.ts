import { parse } from "hermes-parser";
import { blank } from "../../text/lines.ts";
import { listOf, objectOf } from "../json.ts";

/** Nodes that are all type, and that TypeScript may not be able to read. */
const ERASED =
  /^(TypeParameter(Declaration|Instantiation)|Variance|(Inferred|Declared)Predicate|Declare\w+|TypeOperator)$/;
const NAMED_TYPE = /^(TypeAlias|OpaqueType|InterfaceDeclaration)$/;
/** An annotation that is only a name means the same in TypeScript, and tells whose method a call is. */
const PLAIN_ANNOTATION = /^:\s*\??(?!mixed|empty)[\w$.]+$/;

function rangeOf(node: unknown): number[] {
  return listOf(objectOf(node).range).map(Number);
}

/** What to write over a node's text from a position on, for those nodes that need it. */
function editOf(node: Record<string, unknown>, text: string): [at: number, text: string] | undefined {
  const [[start, end], type] = [rangeOf(node), String(node.type)];
  const own = (): string => text.slice(start, end);
  const erase = (from: number): [number, string] => [from, blank(text.slice(from, end))];
  if (ERASED.test(type)) return erase(start);
  if (type === "TypeAnnotation") return PLAIN_ANNOTATION.test(own()) ? [start, own().replace("?", " ")] : erase(start);
  if (type === "TypeCastExpression") {
    return [rangeOf(node.typeAnnotation)[0], blank(text.slice(...rangeOf(node.typeAnnotation)))];
  }
  if (type === "AsExpression") {
    const [from] = rangeOf(node.typeAnnotation);
    return [from, `_${blank(text.slice(from + 1, end))}`];
  }
  if (type === "ComponentDeclaration") return [start, own().startsWith("component") ? "function " : ""];
  if (node.importKind === "typeof") return [start, own().replace("typeof", "type  ")];
  if (!NAMED_TYPE.test(type)) return undefined;
  const [nameStart, nameEnd] = rangeOf(node.id);
  const name = text.slice(nameStart, nameEnd);
  const alias = `type ${name}=0;`;
  return [start, alias.length <= end - start ? alias + blank(text.slice(start + alias.length, end)) : blank(own())];
}

/** A Flow file as TypeScript can parse it, with every position kept. One that Flow refuses stays as it is. */
export function withoutFlow(text: string): string {
  let nodes: unknown[];
  try {
    nodes = [parse(text, { flow: "all", enableExperimentalComponentSyntax: true })];
  } catch {
    return text;
  }
  const edits: [at: number, text: string][] = [];
  for (const value of nodes) {
    const node = objectOf(value);
    const edit = editOf(node, text);
    if (edit) edits.push(edit);
    const children = Object.entries(node).flatMap(([key, child]) => key === "parent" || key === "loc" ? [] : child);
    for (const child of children) if (objectOf(child).range) nodes.push(child);
  }
  let result = "";
  // The sort is stable, so of two edits that start together, that of the outer node holds.
  for (const [at, replacement] of edits.sort(([a], [b]) => a - b)) {
    if (at >= result.length) result += text.slice(result.length, at) + replacement;
  }
  return result + text.slice(result.length);
}
