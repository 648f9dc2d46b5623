import type { CodeSymbol } from "../../../protocol/symbols.ts";
import { Lines } from "../../../text/lines.ts";
import type { NodeOf } from "../../syntax_tree.ts";
import type { Parse } from "../../tree_sitter.ts";
import { UNREACHABLE } from "./builder.ts";
import { argumentsOf, stringValue } from "./nodes.ts";
import { Statements } from "./statements.ts";
import { addSymbols } from "./symbols.ts";
import { parseTree } from "./tree.ts";

export interface Node extends NodeOf<Node> {
  /** The text of an identifier, else empty. */
  name: string;
  parent: Node | undefined;
  /** Where its names are looked up. A function, class or lambda has the scope that it opens. */
  scope: Scope | undefined;
  /** The last step before a name or attribute is read. */
  flow: Flow | undefined;
}

export interface Scope {
  kind: "module" | "class" | "function" | "comprehension" | "typeParameters";
  file: PythonFile;
  node: Node;
  parent?: Scope;
  bindings: Map<string, Binding[]>;
  /** Names that `global` or `nonlocal` hand to another scope. */
  foreign?: Map<string, Scope>;
  /** The `def` or `class` that opens it. */
  binding?: Binding;
  /** Of a class: what its methods assign to `self`. */
  attributes: Map<string, Binding[]>;
  parameters: Parameter[];
  /** Its `return` and `yield` nodes. */
  exits: Node[];
  /** The last name of each decorator. */
  decorators: string[];
  isAsync: boolean;
}

export interface Parameter {
  node: Node;
  name: string;
  passing: "position" | "either" | "keyword" | "*" | "**";
  annotation?: Node;
  fallback?: Node;
}

/** Where a variable's value comes from: an expression, or what iterating, entering or catching it gives. */
export interface Origin {
  how: "value" | "iterate" | "enter" | "catch";
  node: Node;
  isAsync?: boolean;
  /** The positions that unpacking takes, outermost first. A negative one counts from the end. */
  path?: (number | "rest")[];
}

export interface ImportedName {
  kind: "import";
  module: string;
  /** What is taken from the module, which is `*` for all. */
  member?: string;
  /** Set for `import a.b`, which binds `a`. */
  bindsTop?: boolean;
}

export type Bound =
  | { kind: "function" | "class"; body: Scope }
  | { kind: "variable"; annotation?: Node; origin?: Origin }
  | { kind: "parameter"; parameter: Parameter }
  | { kind: "typeParameter"; bound?: Node }
  | { kind: "typeAlias"; value: Node }
  | ImportedName;

/** One place where a name gets a value. An assignment to `a.b` has that whole chain as its name. */
export type Binding = Bound & {
  name: string;
  node: Node;
  statement: Node;
  scope: Scope;
  /** Set where an inner function assigns it, through `global` or `nonlocal`. */
  isRemote?: boolean;
  symbol?: CodeSymbol;
};

/** A step of the code that bears on what a name means, linked to the steps before it. */
export type Flow =
  | { kind: "start"; outer?: Flow; position: number }
  | { kind: "join"; before: Flow[] }
  | { kind: "bind"; before: Flow; binding: Binding }
  | { kind: "test"; before: Flow; name: string; test: Node; holds: boolean };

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
  const all = { names: new Set<string>(), isWhole: assigned.every(({ kind }) => kind !== "import") };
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
