import type { CodeSymbol, Site, SiteKind } from "../../../protocol/symbols.ts";
import { listed } from "../../../text/words.ts";
import type { Binding, Node, PythonFile } from "../syntax/file.ts";
import { enclosingSymbol } from "../syntax/symbols.ts";
import { expressionOf } from "../syntax/nodes.ts";
import type { Program } from "../types/program.ts";

export function siteAt(file: PythonFile, node: Node, kind: SiteKind, via?: string): Site {
  const enclosing = enclosingSymbol(file, node)?.name;
  return { file: file.path, ...file.lines.place(node.start), kind, ...enclosing && { enclosing }, ...via && { via } };
}

/** Whether an expression is called. A decorator is, with what it decorates. */
export function isCalled(node: Node): boolean {
  return node.field === "function" || (node.parent?.type === "decorator" && node.type !== "call");
}

/** Whether a name is that of a call, as in `f()`, `a.f()` and, for a generic class, `Stack[int]()`. */
export function isCalledName(name: Node, isClass: boolean): boolean {
  const expression = expressionOf(name);
  const { parent } = expression;
  return isCalled(expression) ||
    (isClass && parent?.type === "subscript" && expression.field === "value" && isCalled(parent));
}

export function bindingsOf({ file: path, name }: CodeSymbol, program: Program): [PythonFile, Binding[]] {
  const file = program.file(path);
  const found = file?.symbols.entries().find(([symbol]) => symbol.name === name);
  if (!file || !found) throw new Error(`Cannot find the symbol "${path}#${name}"`);
  return [file, found[1]];
}

export function syntaxCaveats(broken: string[]): string[] {
  return broken.length > 0 ? [`A syntax error may hide calls in ${listed(broken)}.`] : [];
}
