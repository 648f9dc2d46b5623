import type { CodeSymbol } from "../../../protocol/symbols.ts";
import type { NodeOf } from "../../syntax_tree.ts";
import type { PythonFile } from "./file.ts";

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
  typeOnly: boolean;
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
