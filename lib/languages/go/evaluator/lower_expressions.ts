import { TreeLowering } from "../../evaluator/lowering.ts";
import { constant, declare, member, named, operation, UNREAD, unread } from "../../evaluator/tree.ts";
import type { ClassNode, Entry, Expression, FunctionNode, Parameter } from "../../evaluator/tree.ts";
import { child, childrenIn, type Node } from "../../syntax_tree.ts";

const BASIC_TYPE = /^(string|bool|error|any|byte|rune|u?int\d*|float\d+)$/;

export abstract class Expressions extends TreeLowering<Node> {
  /** What a `return` with no values gives in the function that is being lowered. */
  namedResults: Expression = UNREAD;
  #handedOn?: Set<string>;

  /** A named type or a struct. A pointer is taken for what it points to. */
  type(node: Node | undefined): Expression | undefined {
    switch (node?.type) {
      case "type_identifier":
        return BASIC_TYPE.test(this.text(node)) ? undefined : named(this.text(node));
      case "qualified_type":
        return member(named(this.text(node.children[0])), this.text(node.children[1]));
      case "pointer_type":
      case "generic_type":
      case "parenthesized_type":
        return this.type(node.children[0]);
      case "struct_type":
        return this.struct(node);
    }
  }

  /** What a variable holds before it is assigned. One that is handed on as `&name` may be filled in by anyone. */
  zero(name: string, type: Node | undefined): Expression {
    this.#handedOn ??= new Set(this.lines.text.match(/(?<=&)\w+/g));
    if (this.#handedOn.has(name)) return UNREAD;
    if (type?.type === "slice_type") return { kind: "list", items: [] };
    return this.text(type) === "string" ? constant("") : UNREAD;
  }

  /** The operator between two nodes, without the comments around it. */
  operator(left: Node, right: Node | undefined): string {
    return this.lines.text.slice(left.end, right?.start ?? 0).replace(/\/\/.*/g, "").trim();
  }

  struct(node: Node, name?: string): ClassNode {
    const made: ClassNode = { kind: "class", name, bases: [], members: [], fields: [], ...this.lines.rangeOf(node) };
    for (const field of node.children[0]?.children ?? []) {
      const [names, type] = [childrenIn(field, "name").map((one) => this.text(one)), child(field, "type")];
      const embedded = names.length === 0 ? this.type(type) : undefined;
      if (embedded) made.bases.push(embedded);
      const value = this.typed(UNREAD, type);
      for (const one of embedded ? [/(\w+)(\[.*)?$/s.exec(this.text(type))?.[1] ?? ""] : names) {
        made.fields.push([one, value]);
      }
    }
    return made;
  }

  function(node: Node, name?: string): FunctionNode {
    const parameters = (child(node, "parameters")?.children ?? []).flatMap((one): Parameter[] => {
      const names = childrenIn(one, "name").map((part) => this.text(part));
      const how = one.type.startsWith("variadic")
        ? { rest: "positional" as const }
        : { type: this.type(child(one, "type")) };
      return (names.length > 0 ? names : ["_"]).map((written) => ({ target: named(written), ...how }));
    });
    const result = child(node, "result");
    const results = (result?.type === "parameter_list" ? result.children : []).flatMap((one) =>
      childrenIn(one, "name").map((part) => declare(this.text(part), this.zero(this.text(part), child(one, "type"))))
    );
    const [outer, items] = [this.namedResults, results.map(({ target }) => target)];
    this.namedResults = items.length > 1 ? { kind: "list", items } : items[0] ?? UNREAD;
    const body = [...results, ...this.block(child(node, "body"))];
    this.namedResults = outer;
    return { kind: "function", name, parameters, body, returns: this.type(result), ...this.lines.rangeOf(node) };
  }

  expression(node: Node | undefined): Expression {
    if (!node) return UNREAD;
    const [first, second] = node.children;
    switch (node.type) {
      case "identifier":
        return named(this.text(node));
      case "interpreted_string_literal":
        return constant(this.text(node).slice(1, -1).replace(/\\(["\\t])/g, (_, c) => c === "t" ? "\t" : c));
      case "raw_string_literal":
        return constant(this.text(node).slice(1, -1));
      case "int_literal":
        return this.integer(node);
      case "true":
      case "false":
        return constant(node.type === "true");
      case "nil":
        return constant(null);
      case "selector_expression":
        return member(this.expression(first), this.text(second));
      case "index_expression":
        return { kind: "member", object: this.expression(first), key: this.expression(second) };
      case "call_expression": {
        const written = child(node, "arguments")?.children ?? [];
        // Only `make` and `new` take a type. A slice that is made with a length is filled by index, which is not followed.
        if (written[0]?.type === "slice_type") {
          return { kind: "list", items: written[1] && this.text(written[1]) !== "0" ? [UNREAD] : [] };
        }
        const args = written.map((one) => this.type(one) ?? this.expression(one));
        const line = this.lines.numberAt((child(first, "field") ?? first).start);
        return { kind: "call", callee: this.expression(first), args, line };
      }
      case "type_conversion_expression": {
        // The grammar cannot tell it from the call of a generic function.
        const callee = first.type === "generic_type" ? this.type(first) : undefined;
        const value = this.expression(second);
        return callee ? { kind: "call", callee, args: [value], line: this.lines.numberAt(node.start) } : value;
      }
      case "variadic_argument":
        return { kind: "spread", of: this.expression(first) };
      case "composite_literal":
        return this.#literal(first, second);
      case "func_literal":
        return this.function(node);
      case "type_assertion_expression":
        return this.typed(this.expression(first), second);
      case "parenthesized_expression":
        return this.expression(first);
      case "expression_list":
        return second ? { kind: "list", items: this.all(node.children) } : this.expression(first);
      case "unary_expression": {
        const [operator, of] = [this.lines.text[node.start], this.expression(first)];
        return operator === "!" ? { kind: "not", of } : "&*".includes(operator) ? of : unread([of]);
      }
      case "binary_expression":
        return operation(this.operator(first, second), this.expression(first), this.expression(second));
      default:
        return unread(this.all(node.children));
    }
  }

  /** An element may leave out its type, which is then that of the slice's or the map's elements. */
  #literal(type: Node | undefined, body: Node | undefined): Expression {
    const inner = type && (child(type, "element") ?? child(type, "value"));
    const element = ({ children: [value] }: Node): Expression =>
      value?.type === "literal_value" ? this.#literal(inner, value) : this.expression(value);
    const elements = body?.children ?? [];
    if (type && /(slice|array)_type$/.test(type.type)) {
      return { kind: "list", items: elements.map((one) => element(child(one, "value") ?? one)) };
    }
    const entries = elements.map((one, at): Entry => {
      const [key, value = one] = [child(one, "key"), child(one, "value")];
      const isField = type?.type !== "map_type" && key?.children[0]?.type === "identifier";
      return { key: !key ? constant(at) : isField ? constant(this.text(key)) : element(key), value: element(value) };
    });
    return { kind: "object", entries, type: type?.type === "map_type" ? undefined : this.type(type) ?? UNREAD };
  }
}
