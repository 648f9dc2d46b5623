import { bodyAround } from "../syntax/builder.ts";
import type { Node, PythonFile } from "../syntax/file.ts";
import { child, lastName } from "../syntax/nodes.ts";
import type { Type, Value } from "../types/values.ts";
import { isCalled } from "./sites.ts";

/** A name to look for. A local one is looked for in its own file only. */
export interface Lead {
  name: string;
  path?: string;
}

/** Nodes that are only a part of the expression that holds a value. */
const PASSES_ON = /^(pair|argument_list|keyword_argument|attribute|dictionary_splat)$/;
const BINDS = /^(assignment|named_expression|for_statement|for_in_clause|(typed_)?default_parameter)$/;

function leadsIn(node: Node, file: PythonFile): Lead[] {
  if (node.type === "attribute") return [{ name: node.children[1]?.name ?? "" }];
  if (!node.name) return node.type === "subscript" ? [] : node.children.flatMap((inner) => leadsIn(inner, file));
  const kind = file.bindings.find((one) => one.node === node)?.scope.kind;
  return [{ name: node.name, path: kind === "module" || kind === "class" ? undefined : file.path }];
}

/**
 * Follows a function or class outwards from where it is mentioned, for as long as the expression still holds it. It
 * gives the callee that turns out to be the value, as in `handlers[kind]()`, or the names that it is stored under.
 */
export function followValue(
  start: Node,
  file: PythonFile,
  typeOf: (node: Node) => Type,
  isValue: (value: Value) => boolean,
): { callee?: Node; leads: Lead[] } {
  const holds = (type: Type): boolean =>
    type.some((value) => isValue(value) || (value.kind === "instance" && value.args.some(holds)));
  for (let node = start; node.parent; node = node.parent) {
    const { parent } = node;
    if (isCalled(node) && typeOf(node).some(isValue)) return { callee: node, leads: [] };
    const isStored = parent.type === "return_statement" ||
      (BINDS.test(parent.type) && (node.field === "right" || node.field === "value"));
    if (isStored && holds(typeOf(node))) {
      const body = node.scope && bodyAround(node.scope);
      if (parent.type !== "return_statement") {
        return { leads: leadsIn(child(parent, "left") ?? parent.children[0], file) };
      }
      return { leads: body?.binding ? [{ name: body.binding.name }] : [] };
    }
    if (!PASSES_ON.test(parent.type) && !holds(typeOf(parent))) break;
  }
  return { leads: [] };
}

/** The parameter or variable that an annotation says holds a class, as `kind` in `kind: type[Store]`. */
export function holderOfClass(name: Node, file: PythonFile): Lead | undefined {
  let isInType = false;
  for (let node = name; node.parent; node = node.parent) {
    isInType ||= node.type === "subscript" && /^[tT]ype$/.test(lastName(node)?.name ?? "");
    if (node.field === "type") return isInType ? leadsIn(node.parent.children[0], file)[0] : undefined;
  }
}
