import type { Parse } from "../../tree_sitter.ts";
import { bodyAround, Builder, join } from "./builder.ts";
import type { Flow, Node, Origin, PythonFile, Scope } from "./file.ts";
import { argumentsOf, child, lastName, operatorOf, parametersOf, subscriptsOf } from "./nodes.ts";
import { parseQuoted } from "./tree.ts";

const COMPREHENSION = /_comprehension$|^generator_expression$/;
/** What is subscripted with types, and not with keys. */
const GENERIC = /^([A-Z]\w*[a-z]\w*|list|dict|set|tuple|type)$/;

/** Walks expressions, noting each name that they read and each test that narrows one. */
export class Expressions extends Builder {
  constructor(file: PythonFile, root: Node, private readonly parse: Parse) {
    super(file, root);
  }

  read(node: Node | undefined): void {
    if (!node) return;
    const [first, second, third] = node.children;
    node.scope = this.scope;
    switch (node.type) {
      case "identifier":
        return this.use(node);
      case "attribute":
        this.read(first);
        return second && this.use(second);
      case "keyword_argument":
        return first.name === "bound" ? this.annotation(second) : this.read(second);
      case "named_expression": {
        this.read(second);
        const origin: Origin | undefined = second && { how: "value", node: second };
        return void this.bind(first, node, { kind: "variable", origin }, bodyAround(this.scope));
      }
      case "boolean_operator":
        this.flow = join(this.condition(node));
        return;
      case "conditional_expression": {
        const [holds, fails] = this.condition(second);
        this.flow = join([this.#after(holds, first), this.#after(fails, third)]);
        return;
      }
      case "lambda":
        return this.function(node, this.open("function", node, this.scope), (body) => this.read(body));
      case "call":
        if (lastName(first)?.name === "cast") this.#unquote(argumentsOf(node)[0]);
        break;
      case "subscript":
        if (GENERIC.test(lastName(first)?.name ?? "")) this.#unquote(node);
        break;
      case "yield":
        bodyAround(this.scope).exits.push(node);
        break;
      default:
        if (COMPREHENSION.test(node.type)) return this.#comprehension(node);
    }
    for (const inner of node.children) this.read(inner);
  }

  annotation(node: Node | undefined): void {
    this.#unquote(node);
    this.read(node);
  }

  /** Reads a test, and returns the steps after it holds and after it fails. */
  condition(node: Node | undefined): [holds: Flow, fails: Flow] {
    if (!node) return [this.flow, this.flow];
    node.scope = this.scope;
    const [left, right] = node.children;
    if (node.type === "not_operator") {
      const [holds, fails] = this.condition(left);
      return [fails, holds];
    }
    if (node.type === "boolean_operator") {
      const isAnd = operatorOf(node, this.file.text) === "and";
      const [holds, fails] = this.condition(left);
      this.flow = isAnd ? holds : fails;
      const [thenHolds, thenFails] = this.condition(right);
      return isAnd ? [thenHolds, join([fails, thenFails])] : [join([holds, thenHolds]), thenFails];
    }
    this.read(node);
    // `isinstance(x, A)` and any other call may be a guard of its first argument, and so is `type(x) is A`.
    const call = node.type === "comparison_operator" && left.children[0]?.name === "type" ? left : node;
    const subject = call.type === "call" ? argumentsOf(call)[0] : undefined;
    return [this.tested(subject, node, true), this.tested(subject, node, false)];
  }

  /** Reads a `def` or a lambda, from its parameters on. */
  function(node: Node, body: Scope, readBody: (node: Node | undefined) => void): void {
    node.scope = body;
    body.parameters = parametersOf(node);
    for (const { annotation, fallback } of body.parameters) {
      this.annotation(annotation);
      this.read(fallback);
    }
    this.annotation(child(node, "return_type"));
    const { flow, tried } = this;
    this.flow = { kind: "start", outer: flow, position: node.start };
    this.tried = undefined;
    this.within(body, () => {
      for (const parameter of body.parameters) {
        this.bind(parameter.node, parameter.node, { kind: "parameter", parameter });
      }
      readBody(child(node, "body"));
    });
    this.flow = flow;
    this.tried = tried;
  }

  #comprehension(node: Node): void {
    const [body, ...clauses] = node.children;
    const [outer, skipped] = [this.scope, [this.flow]];
    const scope = this.open("comprehension", node, outer);
    for (const clause of clauses) {
      if (clause.type === "if_clause") {
        const [holds, fails] = this.condition(clause.children[0]);
        this.flow = holds;
        skipped.push(fails);
        continue;
      }
      const [target, ...sources] = clause.children;
      for (const source of sources) this.read(source);
      this.scope = scope;
      const origin = sources[0] && { how: "iterate" as const, node: sources[0], isAsync: this.isAsync(clause) };
      if (target) this.assign(target, clause, origin);
    }
    this.read(body);
    this.scope = outer;
    this.flow = join([...skipped, this.flow]);
  }

  #after(flow: Flow, node: Node | undefined): Flow {
    this.flow = flow;
    this.read(node);
    return this.flow;
  }

  /** Parses the strings of a type, other than those of `Literal` and the notes of `Annotated`. */
  #unquote(node: Node | undefined): void {
    if (!node || node.type === "call") return;
    if (node.type === "string" && node.children.length === 0) parseQuoted(node, this.file.text, this.parse);
    const form = node.type === "subscript" ? lastName(node)?.name : undefined;
    const types = form === "Literal" ? [] : form === "Annotated" ? subscriptsOf(node).slice(0, 1) : node.children;
    for (const inner of types) this.#unquote(inner);
  }
}
