import type { Builder } from "./builder.ts";
import { type TermId, type UnaryKind, UNKNOWN_TERM, type Use } from "./file.ts";
import { child, childrenIn, type Node } from "../../syntax_tree.ts";

const CONSTANTS: Record<string, string> = {
  interpreted_string_literal: "string",
  raw_string_literal: "string",
  int_literal: "int",
  iota: "int",
  float_literal: "float64",
  imaginary_literal: "complex128",
  rune_literal: "int32",
  true: "bool",
  false: "bool",
  nil: "nil",
};

const OPERATORS: Record<string, UnaryKind> = { "*": "star", "&": "address", "<": "receive" };

/** The node of the name that an expression ends in: `b` in `(a.b[int])`. */
export function nameNodeOf(node: Node | undefined): Node | undefined {
  switch (node?.type) {
    case "identifier":
    case "type_identifier":
      return node;
    case "selector_expression":
    case "qualified_type":
      return node.children.at(-1);
    case "parenthesized_expression":
    case "parenthesized_type":
    case "pointer_type":
    case "generic_type":
    case "index_expression":
    case "type_instantiation_expression":
      return nameNodeOf(node.children[0]);
  }
}

/** Turns expressions and types into terms, and notes each name that they use. */
export class Expressions {
  /** `readBody` reads the statements of a function literal. */
  constructor(private readonly file: Builder, private readonly readBody: (block: Node) => void) {}

  /** `container` names the declaration that a struct's or an interface's members belong to. */
  read(node: Node | undefined, container?: string): TermId {
    if (!node) return UNKNOWN_TERM;
    const { file } = this;
    const { 0: first, 1: second } = node.children;
    switch (node.type) {
      case "identifier":
      case "type_identifier":
      case "package_identifier":
        return this.#name(node);
      case "selector_expression":
      case "qualified_type": {
        const name = node.children.at(-1) ?? node;
        return file.use(file.term(["select", this.read(first), file.textOf(name)]), name.start);
      }
      case "call_expression":
      case "type_conversion_expression":
        return this.#call(node);
      case "index_expression":
      case "type_instantiation_expression":
        return file.term(["index", this.read(first), this.all(node.children.slice(1))]);
      case "generic_type":
        return file.term(["index", this.read(first), this.all(second?.children ?? [])]);
      case "composite_literal":
        return this.#literal(node);
      case "func_literal":
        return file.scope(() => file.term(["literal", this.function(node)]));
      case "function_type":
        return file.scope(() => this.function(node));
      case "unary_expression": {
        const [kind, operand] = [OPERATORS[file.text[node.start]], this.read(first)];
        return kind ? file.term([kind, operand]) : operand;
      }
      case "binary_expression":
        return this.#binary(node);
      case "type_assertion_expression":
        this.read(first);
        return file.term(["value", this.read(second)]);
      case "slice_expression":
        return file.term(["sliced", this.all(node.children)[0]]);
      case "pointer_type":
        return file.term(["star", this.read(first, container)]);
      case "slice_type":
        return file.term(["slice", this.read(first, container)]);
      case "array_type":
      case "implicit_length_array_type":
        return file.term(["array", this.all(node.children).at(-1) ?? UNKNOWN_TERM]);
      case "channel_type":
        return file.term(["chan", this.read(first)]);
      case "map_type":
        return file.term(["map", this.read(first), this.read(second)]);
      case "struct_type":
        return file.term(["struct", first?.children.flatMap((field) => this.#fields(field, container)) ?? []]);
      case "interface_type":
        return this.#interface(node, container);
      case "type_elem":
      case "type_constraint":
        return second ? file.term(["union", this.all(node.children)]) : this.read(first);
      case "negated_type":
      case "parenthesized_type":
      case "parenthesized_expression":
      case "variadic_argument":
        return this.read(first);
    }
    if (Object.hasOwn(CONSTANTS, node.type)) return file.term(["constant", CONSTANTS[node.type]]);
    this.all(node.children);
    return UNKNOWN_TERM;
  }

  all(nodes: Node[]): TermId[] {
    return nodes.map((node) => this.read(node));
  }

  /** The type of a function. Its parameters are bound in the current scope, and its body is read if it has one. */
  function(node: Node, receiver?: [name: Node, type: TermId]): TermId {
    const { file } = this;
    const [list, result, body] = [child(node, "parameters"), child(node, "result"), child(node, "body")];
    const named = receiver ? [receiver] : [];
    const parameters = this.#parameters(list, named);
    const results = !result || result.type === "parameter_list" ? this.#parameters(result, named) : [this.read(result)];
    // A parameter is in scope in the body only, so `func(url url.URL)` names the package.
    for (const [name, type] of named) file.bind(name, file.term(["value", type]));
    if (body) this.readBody(body);
    return file.term(["func", parameters, results, list?.children.at(-1)?.type === "variadic_parameter_declaration"]);
  }

  #parameters(list: Node | undefined, named: [name: Node, type: TermId][]): TermId[] {
    const parameters = list?.children ?? [];
    const hasNames = parameters.some((parameter) => child(parameter, "name"));
    // In a long `a, b, c int` the grammar takes the first names for types.
    const waiting: Node[] = [];
    return parameters.flatMap((parameter) => {
      const [own, written] = [childrenIn(parameter, "name"), child(parameter, "type")];
      if (hasNames && own.length === 0 && written?.type === "type_identifier") {
        waiting.push(written);
        return [];
      }
      const element = this.read(written);
      const type = parameter.type === "variadic_parameter_declaration" ? this.file.term(["slice", element]) : element;
      const names = [...waiting.splice(0), ...own];
      for (const name of names) named.push([name, type]);
      return names.length > 0 ? names.map(() => type) : [type];
    });
  }

  #name(node: Node): TermId {
    const { file } = this;
    const name = file.textOf(node);
    if (name === "_" || name === "") return UNKNOWN_TERM;
    const local = file.local(name, node);
    if (local !== undefined && file.terms[local][0] !== "declared") return local;
    return file.use(local ?? file.term(["name", name]), node.start);
  }

  /** The use of the name that a node, which has just been read, ends in. */
  #useOf(node: Node | undefined, since: number): Use | undefined {
    const position = nameNodeOf(node)?.start;
    const { uses } = this.file;
    for (let at = uses.length - 1; at >= since; at--) if (uses[at][1] === position) return uses[at];
  }

  #call(node: Node): TermId {
    const { file } = this;
    const [target] = node.children;
    const since = file.uses.length;
    let callee = this.read(target);
    const use = this.#useOf(target, since);
    const typeArguments = child(node, "type_arguments");
    if (typeArguments) callee = file.term(["index", callee, this.all(typeArguments.children)]);
    const args = child(node, "arguments")?.children ?? childrenIn(node, "operand");
    const call = file.term(["call", callee, this.all(args), args.at(-1)?.type === "variadic_argument"]);
    if (use) use[3] = call;
    else if (target && target.type !== "func_literal") file.use(callee, target.start, call);
    const made = target && file.textOf(target) === "new" ? this.#useOf(args[0], since) : undefined;
    if (made) made[3] ||= file.term(["value", made[0]]);
    return call;
  }

  /** A long sum of strings nests to the left, deeper than the call stack goes. */
  #binary(node: Node): TermId {
    const steps: Node[] = [];
    for (let at = node; at?.type === "binary_expression"; at = at.children[0]) steps.push(at);
    let term = this.read(steps[steps.length - 1].children[0]);
    for (const { children: [left, ...rest] } of steps.reverse()) {
      const right = this.all(rest).at(-1) ?? UNKNOWN_TERM;
      const operator = this.file.text.slice(left?.end, rest[0]?.start).trim();
      if (/^(<<|>>)/.test(operator)) continue;
      term = this.file.term(/^[=!<>]/.test(operator) ? ["constant", "bool"] : ["binary", term, right]);
    }
    return term;
  }

  #literal(node: Node): TermId {
    const [written, since] = [child(node, "type"), this.file.uses.length];
    const type = this.read(written);
    const [use, value] = [this.#useOf(written, since), this.file.term(["value", type])];
    if (use) use[3] = value;
    this.#elements(child(node, "body"), type);
    return value;
  }

  #elements(body: Node | undefined, type: TermId): void {
    const { file } = this;
    const read = (element: Node | undefined, kind: "keyType" | "elementType"): void => {
      const inner = element?.type === "literal_element" ? element.children[0] : element;
      if (inner?.type !== "literal_value") return void this.read(inner);
      const implied = file.term([kind, type]);
      file.use(implied, inner.start, file.term(["value", implied]));
      this.#elements(inner, implied);
    };
    for (const element of body?.children ?? []) {
      const key = child(element, "key");
      if (key?.children[0]?.type === "identifier") {
        const name = file.textOf(key);
        file.use(file.term(["key", type, name, file.local(name, key) ?? file.term(["name", name])]), key.start);
      } else read(key, "keyType");
      read(key ? child(element, "value") : element, "elementType");
    }
  }

  #fields(node: Node, container: string | undefined): number[] {
    const { file } = this;
    const [written, names] = [child(node, "type"), childrenIn(node, "name")];
    const inner = container !== undefined && names.length === 1 ? `${container}.${file.textOf(names[0])}` : undefined;
    const term = this.read(written, inner);
    if (names.length > 0) return names.map((name) => file.declare(name, node, { kind: "field", term, container }));
    const name = nameNodeOf(written);
    const type = file.text[node.start] === "*" ? file.term(["star", term]) : term;
    return name ? [file.declare(name, node, { kind: "field", term: type, container, embedded: true })] : [];
  }

  #interface(node: Node, container: string | undefined): TermId {
    const { file } = this;
    const methods = node.children.flatMap((method) => {
      const name = method.type === "method_elem" ? child(method, "name") : undefined;
      if (!name) return [];
      const term = file.scope(() => this.function(method));
      return file.declare(name, method, { kind: "requirement", term, container });
    });
    return file.term(["interface", methods, this.all(node.children.filter(({ type }) => type === "type_elem"))]);
  }
}
