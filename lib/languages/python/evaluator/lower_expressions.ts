import { TreeLowering } from "../../evaluator/lowering.ts";
import {
  constant,
  CONSTRUCTOR,
  type Entry,
  type Expression,
  type FunctionNode,
  member,
  named,
  operation,
  type Parameter,
  type Statement,
  SUPER,
  type Target,
  targetOf,
  tuple,
  UNREAD,
  unread,
} from "../../evaluator/tree.ts";
import type { Node } from "../syntax/file.ts";
import { argumentsOf, child, lastName, operatorOf, parametersOf, subscriptsOf } from "../syntax/nodes.ts";

/** The functions that `format % values`, `[… for … in …]` and `Base.__init__(self, …)` become. */
export const PERCENT = "<percent>";
export const COMPREHENSION = "<comprehension>";
export const INITIALISE = "<initialise>";

/** Generic types that stand for their first argument. */
const SEE_THROUGH = /^(Annotated|Optional|Final|ClassVar)$/;

export abstract class Expressions extends TreeLowering<Node> {
  type(node: Node | undefined): Expression | undefined {
    switch (node?.type) {
      case "identifier":
      case "attribute":
        return /^(str|int|bool|float|dict|list|Any)$/.test(node.name) ? undefined : this.expression(node);
      case "subscript":
        return this.type(SEE_THROUGH.test(lastName(node)?.name ?? "") ? subscriptsOf(node)[0] : node.children[0]);
      case "binary_operator":
        return node.children[1]?.type === "none" ? this.type(node.children[0]) : undefined;
      case "string":
        return /^["']\w+["']$/.test(this.text(node)) ? named(this.text(node).slice(1, -1)) : undefined;
    }
  }

  target(node: Node | undefined): Target {
    if (node?.type === "tuple" || node?.type === "list") return tuple(node.children.map((one) => this.target(one)));
    return targetOf(this.expression(node));
  }

  parameters(definition: Node): Parameter[] {
    return parametersOf(definition).map(({ name, passing, fallback, annotation }): Parameter => {
      const target = named(name);
      if (passing === "*" || passing === "**") return { target, rest: passing === "*" ? "positional" : "named" };
      return { target, fallback: fallback && this.expression(fallback), type: this.type(annotation) };
    });
  }

  expression(node: Node | undefined): Expression {
    if (!node) return UNREAD;
    const all = (): Expression[] => this.all(node.children);
    const [first, second, third] = node.children;
    switch (node.type) {
      case "identifier":
        return named(node.name);
      case "string":
        return this.#string(node);
      case "concatenated_string":
        return { kind: "template", parts: all() };
      case "integer":
        return this.integer(node);
      case "true":
      case "false":
        return constant(node.type === "true");
      case "none":
        return constant(null);
      case "attribute":
        return member(this.expression(first), second?.name === "__init__" ? CONSTRUCTOR : second?.name ?? "");
      case "subscript":
        // An alias such as `Db = Annotated[Session, …]` stands for the class.
        if (SEE_THROUGH.test(lastName(node)?.name ?? "")) return this.type(node) ?? UNREAD;
        // `Repository[User]` is the class, and `urls[name]` an item.
        if (/^[A-Z]\w*[a-z]/.test(lastName(first)?.name ?? "")) return this.expression(first);
        return { kind: "member", object: this.expression(first), key: this.expression(second) };
      case "call":
        return this.#call(node);
      case "list":
      case "tuple":
      case "set":
        return { kind: "list", items: all() };
      case "list_splat":
        return { kind: "spread", of: this.expression(first) };
      case "dictionary":
        return { kind: "object", entries: node.children.map((one) => this.#entry(one)) };
      case "await":
      case "yield":
        return this.expression(first);
      case "assignment":
      case "named_expression":
        return { kind: "assign", target: this.target(first), value: this.expression(second) };
      case "as_pattern":
        return { kind: "assign", target: this.target(second), value: this.expression(first) };
      case "not_operator":
        return { kind: "not", of: this.expression(first) };
      case "conditional_expression":
        return {
          kind: "choice",
          test: this.expression(second),
          then: this.expression(first),
          otherwise: this.expression(third),
        };
      case "binary_operator":
      case "boolean_operator":
      case "comparison_operator":
        return node.children.length === 2 ? this.#operation(node) : unread(all());
      case "lambda":
        return this.#function(node, this.parameters(node), child(node, "body"));
      case "list_comprehension":
      case "generator_expression":
      case "set_comprehension": {
        if (node.children.length > 2) return unread(all());
        const each = this.#function(node, [{ target: this.target(child(second, "left")) }], first);
        return this.helper(COMPREHENSION, node, [this.expression(child(second, "right")), each]);
      }
      default:
        return unread(all());
    }
  }

  #function(node: Node, parameters: Parameter[], result: Node | undefined): FunctionNode {
    const body: Statement[] = [{ kind: "return", value: this.expression(result) }];
    return { kind: "function", parameters, body, ...this.lines.rangeOf(node) };
  }

  #operation(node: Node): Expression {
    const [left, right] = this.all(node.children);
    const written = operatorOf(node, this.lines.text);
    return written === "%" ? this.helper(PERCENT, node, [left, right]) : operation(written, left, right);
  }

  #entry(node: Node): Entry {
    const [first, second] = node.children;
    if (node.type === "dictionary_splat") return { value: this.expression(first) };
    return {
      key: node.type === "pair" ? this.expression(first) : constant(first?.name),
      value: this.expression(second),
    };
  }

  #call(node: Node): Expression {
    const callee = child(node, "function");
    if (callee?.name === "super") return named(SUPER);
    const isNamed = ({ type }: Node): boolean => type === "keyword_argument" || type === "dictionary_splat";
    const isUnbound = callee?.type === "attribute" && lastName(callee)?.name === "__init__" &&
      argumentsOf(node)[0]?.name === "self";
    const args = [...isUnbound ? callee.children.slice(0, 1) : [], ...argumentsOf(node)];
    const keywords = argumentsOf(node).filter(isNamed).map((one) => this.#entry(one));
    return {
      kind: "call",
      callee: isUnbound ? named(INITIALISE) : this.expression(callee),
      args: this.all(args.filter((one) => !isNamed(one))),
      ...keywords.length > 0 && { named: keywords },
      line: this.lines.numberAt((lastName(callee) ?? node).start),
    };
  }

  #string(node: Node): Expression {
    const [opening = "", prefix = "", quote = ""] = /^(\w*)("""|'''|["'])/.exec(this.text(node)) ?? [];
    const literal = (from: number, to: number): Expression => {
      const raw = this.lines.text.slice(from, to);
      const plain = /r/i.test(prefix) ? raw : raw.replace(/\\(?:\r?\n|(["'\\]))/g, "$1");
      return constant(/f/i.test(prefix) ? plain.replace(/([{}])\1/g, "$1") : plain);
    };
    const parts: Expression[] = [];
    let at = node.start + opening.length;
    for (const hole of node.children.filter(({ type }) => type === "interpolation")) {
      parts.push(literal(at, hole.start), this.expression(hole.children[0]));
      at = hole.end;
    }
    const last = literal(at, node.end - quote.length);
    return parts.length > 0 ? { kind: "template", parts: [...parts, last] } : last;
  }
}
