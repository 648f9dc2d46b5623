import type { Parse } from "../../tree_sitter.ts";
import { bodyAround, type Builder, join } from "./builder.ts";
import type { Flow, Node, Origin, Parameter, Scope } from "./file.ts";
import { argumentsOf, bare, child, lastName, parseQuoted, subscriptsOf } from "./tree.ts";

const COMPREHENSION = /_comprehension$|^generator_expression$/;
/** What is subscripted with types, and not with keys. */
const GENERIC = /^([A-Z]\w*[a-z]\w*|list|dict|set|tuple|type)$/;

/** The operator between the first two operands. */
export function operatorOf({ children: [left, right] }: Node, text: string): string {
  return text.slice(left.end, right?.start).replace(/#.*|\\/g, "").trim().replace(/\s+/g, " ");
}

/** Walks expressions, noting each name that they read and each test that narrows one. */
export class Expressions {
  constructor(private readonly builder: Builder, private readonly parse: Parse) {}

  readonly read = (node: Node | undefined): void => {
    if (!node) return;
    const { builder } = this;
    const [first, second, third] = node.children;
    node.scope = builder.scope;
    switch (node.type) {
      case "identifier":
        return builder.use(node);
      case "attribute":
        this.read(first);
        return second && builder.use(second);
      case "keyword_argument":
        return first.name === "bound" ? this.annotation(second) : this.read(second);
      case "named_expression": {
        this.read(second);
        const origin: Origin | undefined = second && { how: "value", node: second };
        return void builder.bind(first, node, { kind: "variable", origin }, bodyAround(builder.scope));
      }
      case "boolean_operator":
        builder.flow = join(this.condition(node));
        return;
      case "conditional_expression": {
        const [holds, fails] = this.condition(second);
        builder.flow = join([this.#after(holds, first), this.#after(fails, third)]);
        return;
      }
      case "lambda":
        return this.function(node, builder.open("function", node, builder.scope), this.read);
      case "call":
        if (lastName(first)?.name === "cast") this.#unquote(argumentsOf(node)[0]);
        break;
      case "subscript":
        if (GENERIC.test(lastName(first)?.name ?? "")) this.#unquote(node);
        break;
      case "yield":
        bodyAround(builder.scope).exits.push(node);
        break;
      default:
        if (COMPREHENSION.test(node.type)) return this.#comprehension(node);
    }
    for (const inner of node.children) this.read(inner);
  };

  annotation(node: Node | undefined): void {
    this.#unquote(node);
    this.read(node);
  }

  /** Reads a test, and returns the steps after it holds and after it fails. */
  condition(test: Node | undefined): [holds: Flow, fails: Flow] {
    const { builder } = this;
    const node = test && bare(test);
    if (!node) return [builder.flow, builder.flow];
    node.scope = builder.scope;
    const [left, right] = node.children;
    if (node.type === "not_operator") {
      const [holds, fails] = this.condition(left);
      return [fails, holds];
    }
    if (node.type === "boolean_operator") {
      const isAnd = operatorOf(node, builder.file.text) === "and";
      const [holds, fails] = this.condition(left);
      builder.flow = isAnd ? holds : fails;
      const [thenHolds, thenFails] = this.condition(right);
      return isAnd ? [thenHolds, join([fails, thenFails])] : [join([holds, thenHolds]), thenFails];
    }
    this.read(node);
    // `isinstance(x, A)` and any other call may be a guard of its first argument, and so is `type(x) is A`.
    const call = node.type === "comparison_operator" && left.children[0]?.name === "type" ? left : node;
    const subject = call.type === "call" ? argumentsOf(call)[0] : undefined;
    return [builder.tested(subject, node, true), builder.tested(subject, node, false)];
  }

  /** Reads a `def` or a lambda, from its parameters on. */
  function(node: Node, body: Scope, readBody: (node: Node) => void): void {
    const { builder } = this;
    node.scope = body;
    const names = this.#parameters(child(node, "parameters")?.children ?? [], body.parameters);
    this.annotation(child(node, "return_type"));
    const { flow, tried } = builder;
    builder.flow = { kind: "start", outer: flow, position: node.start };
    builder.tried = undefined;
    builder.within(body, () => {
      names.forEach((name, at) => builder.bind(name, name, { kind: "parameter", parameter: body.parameters[at] }));
      const block = child(node, "body");
      if (block) readBody(block);
    });
    builder.flow = flow;
    builder.tried = tried;
  }

  /** Fills `parameters`, and returns the node of each one's name. */
  #parameters(nodes: Node[], parameters: Parameter[]): Node[] {
    const names: Node[] = [];
    let passing: Parameter["passing"] = "either";
    for (const node of nodes) {
      if (node.type === "positional_separator") { for (const parameter of parameters) parameter.passing = "position"; }
      const head = node.type.endsWith("_parameter") ? node.children[0] : node;
      const star = head.type === "list_splat" ? "*" : head.type === "dictionary_splat_pattern" ? "**" : undefined;
      const name = star ? head.children[0] : head;
      const [annotation, fallback] = [child(node, "type"), child(node, "value")];
      this.annotation(annotation);
      this.read(fallback);
      if (name?.name) {
        names.push(name);
        parameters.push({ name: name.name, passing: star ?? passing, annotation, fallback });
      }
      if (star || node.type === "keyword_separator") passing = "keyword";
    }
    return names;
  }

  #comprehension(node: Node): void {
    const { builder } = this;
    const [body, ...clauses] = node.children;
    const [outer, skipped] = [builder.scope, [builder.flow]];
    const scope = builder.open("comprehension", node, outer);
    for (const clause of clauses) {
      if (clause.type === "if_clause") {
        const [holds, fails] = this.condition(clause.children[0]);
        builder.flow = holds;
        skipped.push(fails);
        continue;
      }
      const [target, ...sources] = clause.children;
      sources.forEach(this.read);
      builder.scope = scope;
      const origin = sources[0] && { how: "iterate" as const, node: sources[0], isAsync: builder.isAsync(clause) };
      if (target) builder.assign(target, clause, this.read, origin);
    }
    this.read(body);
    builder.scope = outer;
    builder.flow = join([...skipped, builder.flow]);
  }

  #after(flow: Flow, node: Node | undefined): Flow {
    this.builder.flow = flow;
    this.read(node);
    return this.builder.flow;
  }

  /** Parses the strings of a type, other than those of `Literal` and the notes of `Annotated`. */
  #unquote(node: Node | undefined): void {
    if (!node || node.type === "call") return;
    if (node.type === "string" && node.children.length === 0) parseQuoted(node, this.builder.file.text, this.parse);
    const form = node.type === "subscript" || node.type === "generic_type" ? lastName(node)?.name : undefined;
    const types = form === "Literal" ? [] : form === "Annotated" ? subscriptsOf(node).slice(0, 1) : node.children;
    for (const inner of types) this.#unquote(inner);
  }
}
