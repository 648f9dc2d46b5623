import type { CodeSymbol } from "../../../protocol/symbols.ts";
import { Lines } from "../../../text/lines.ts";
import type { Parse } from "../../tree_sitter.ts";
import { UNREACHABLE } from "./builder.ts";
import type { Binding, Flow, Node, Scope } from "./model.ts";
import { argumentsOf, stringValue } from "./nodes.ts";
import { Statements } from "./statements.ts";
import { addSymbols } from "./symbols.ts";
import { parseTree } from "./tree.ts";

/** A parsed file, with its scopes, bindings and symbols. It knows no other file. */
export class PythonFile {
  readonly lines: Lines;
  readonly errorLine?: number;
  readonly scope: Scope;
  /** Every binding, in source order. */
  readonly bindings: Binding[] = [];
  /** The imports that give a name another, under the original. */
  readonly renamed = new Map<string, Binding[]>();
  /** Each identifier that is read, or names an attribute, under its name. */
  readonly uses = new Map<string, Node[]>();
  /** The chains of names that are assigned or tested somewhere, and so may mean different things in different places. */
  readonly followed = new Set<string>();
  /** The state at the end of the module, which is what its importers see. */
  readonly end: Flow;
  /** What `__all__` lists, and whether that is all of it. */
  readonly all?: { names: Set<string>; isWhole: boolean };
  readonly symbols = new Map<CodeSymbol, Binding[]>();
  /** The symbol that each declaring statement makes. */
  readonly declared = new Map<Node, CodeSymbol>();

  constructor(readonly path: string, readonly text: string, parse: Parse) {
    const { root, errorLine } = parseTree(text, parse);
    [this.lines, this.errorLine] = [new Lines(text), errorLine];
    const builder = new Statements(this, root, parse);
    try {
      for (const statement of root.children) {
        const before = builder.flow;
        builder.statement(statement);
        // Importers still need the names of a module that ends in `raise`.
        if (builder.flow === UNREACHABLE) builder.flow = before;
      }
    } catch (error) {
      throw error instanceof RangeError ? new Error("its code is nested too deeply") : error;
    }
    [this.scope, this.end] = [builder.module, builder.flow];
    this.all = listedInAll(this);
    addSymbols(this);
  }
}

function listedInAll({ scope, uses, text }: PythonFile): PythonFile["all"] {
  const assigned = scope.bindings.get("__all__");
  if (!assigned) return undefined;
  const all = { names: new Set<string>(), isWhole: true };
  const queue = [...assigned.map(({ node }) => node), ...uses.get("__all__") ?? []].flatMap(({ parent }) => {
    const adds = parent?.type === "attribute" && /^(append|extend|insert)$/.test(parent.children[1]?.name);
    if (adds && parent.parent) return argumentsOf(parent.parent).slice(-1);
    return parent?.type.endsWith("assignment") ? parent.children.slice(-1) : [];
  });
  for (const node of queue) {
    const name = stringValue(node, text);
    if (name !== undefined) all.names.add(name);
    else if (/^(list|tuple|binary_operator)$/.test(node.type)) queue.push(...node.children);
    else all.isWhole = false;
  }
  return all;
}
