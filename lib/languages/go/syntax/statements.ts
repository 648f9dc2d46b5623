import type { Builder } from "./builder.ts";
import { Expressions, nameNodeOf } from "./expressions.ts";
import { type TermId, UNKNOWN_TERM } from "./file.ts";
import { child, childrenIn, type Node } from "../../syntax_tree.ts";

/** The nodes that open a scope. */
const SCOPES = /^(block|(if|for|select|expression_switch)_statement|(expression|default|communication)_case)$/;
const ASSIGNMENTS = new Set(["short_var_declaration", "assignment_statement", "receive_statement", "range_clause"]);
/** These only hold other statements or expressions. */
const HOLDERS = /_statement$|^(statement_list|expression_list|for_clause|ERROR)$/;

/** Reads declarations and statements, with Go's rules for which names are in scope where. */
export class Statements {
  readonly #expressions: Expressions;

  constructor(private readonly file: Builder) {
    // A function's parameters and the top of its body share one scope.
    this.#expressions = new Expressions(file, (block) => this.#all(block.children));
  }

  topLevel(node: Node): void {
    this.file.enclosing = "";
    if (node.type === "function_declaration" || node.type === "method_declaration") this.#function(node);
    else if (!this.#declaration(node, false)) this.file.scope(() => this.#read(node));
  }

  #all(nodes: Node[]): void {
    for (const node of nodes) this.#read(node);
  }

  #read(node: Node): void {
    const { type, children } = node;
    if (ASSIGNMENTS.has(type)) this.#assign(node);
    else if (type === "type_switch_statement") this.file.scope(() => this.#typeSwitch(node));
    else if (SCOPES.test(type)) this.file.scope(() => this.#all(children));
    else if (HOLDERS.test(type)) this.#all(children);
    else if (!this.#declaration(node, true)) this.#expressions.read(node);
  }

  /** What each of `count` names gets from a list of values, or from one value that has several results. */
  #spread(values: TermId[], count: number): TermId[] {
    if (values.length !== 1 || count === 1) return values;
    return Array.from({ length: count }, (_, place) => this.file.term(["result", values[0], place, count]));
  }

  #bindAll(names: Node[], values: TermId[]): void {
    names.forEach((name, at) => this.file.bind(name, this.file.term(["local", values[at] ?? UNKNOWN_TERM])));
  }

  #assign(node: Node): void {
    const { file } = this;
    const [left, right] = [child(node, "left"), child(node, "right")];
    const names = left?.children ?? [];
    const values = this.#expressions.all(right?.type === "expression_list" ? right.children : right ? [right] : []);
    const isRange = node.type === "range_clause";
    const assigned = isRange
      ? names.map((_, place) => file.term(["range", values[0] ?? UNKNOWN_TERM, place]))
      : this.#spread(values, names.length);
    if (left && file.text.slice(left.end, right?.start).includes(":=")) this.#bindAll(names, assigned);
    else this.#all(names);
  }

  #typeSwitch(node: Node): void {
    this.#all(childrenIn(node, "initializer"));
    const [alias, value] = [child(node, "alias")?.children ?? [], this.#expressions.read(child(node, "value"))];
    for (const clause of node.children.filter(({ field }) => !field)) {
      this.file.scope(() => {
        const written = childrenIn(clause, "type");
        const types = this.#expressions.all(written);
        const isNarrowed = types.length === 1 && this.file.textOf(written[0]) !== "nil";
        this.#bindAll(alias, [isNarrowed ? this.file.term(["value", types[0]]) : value]);
        this.#all(clause.children.filter(({ field }) => !field));
      });
    }
  }

  /** Reads a `var`, `const` or `type` declaration. Returns false for any other node. */
  #declaration(node: Node, isLocal: boolean): boolean {
    if (!/^(var|const|type)_declaration$/.test(node.type)) return false;
    const specs = node.children.flatMap((spec) => spec.type === "var_spec_list" ? spec.children : [spec]);
    let values: TermId[] = [];
    const counts = node.type === "const_declaration" && /\biota\b/.test(this.file.textOf(node));
    for (const [rank, spec] of specs.entries()) {
      const whole = specs.length === 1 ? node : spec;
      if (node.type === "type_declaration") this.#type(spec, whole, isLocal);
      else values = this.#variables(spec, whole, isLocal, values, counts ? rank : undefined);
    }
    return true;
  }

  /** A constant with no value repeats the one above it, whose values are `above`. */
  #variables(spec: Node, whole: Node, isLocal: boolean, above: TermId[], rank?: number): TermId[] {
    const { file } = this;
    const [names, written, given] = [childrenIn(spec, "name"), child(spec, "type"), child(spec, "value")];
    if (!isLocal && names[0]) file.enclosing = file.textOf(names[0]);
    const type = written && file.term(["value", this.#expressions.read(written, isLocal ? undefined : file.enclosing)]);
    const assigned = given ? this.#spread(this.#expressions.all(given.children), names.length) : above;
    const values = type === undefined ? assigned : names.map(() => type);
    const common = { kind: "variable", container: "", body: given?.start, rank } as const;
    if (isLocal) this.#bindAll(names, values);
    else names.forEach((name, at) => file.declare(name, whole, { ...common, term: values[at] ?? UNKNOWN_TERM }));
    return values;
  }

  #type(spec: Node, whole: Node, isLocal: boolean): void {
    const { file } = this;
    const name = child(spec, "name");
    if (!name) return;
    const container = isLocal ? file.enclosing || "_" : "";
    const kind = spec.type === "type_alias" ? "alias" : "type";
    const place = file.declare(name, whole, { kind, term: UNKNOWN_TERM, container, ...isLocal && { local: true } });
    const declaration = file.declarations[place];
    if (isLocal) file.bind(name, file.term(["declared", place]));
    file.scope(() => {
      declaration.typeParameters = this.#typeParameters(child(spec, "type_parameters"));
      const path = isLocal ? `${container}.${declaration.name}` : declaration.name;
      declaration.term = this.#expressions.read(child(spec, "type"), path);
    });
  }

  #bindTypeParameter(name: Node, constraint: TermId): number {
    const place = this.file.declare(name, name, { kind: "parameter", term: constraint });
    this.file.bind(name, this.file.term(["declared", place]));
    return place;
  }

  /** All are bound before a constraint is read, since one may mention a later one. */
  #typeParameters(list: Node | undefined): number[] | undefined {
    const groups = list?.children.map((group) => ({
      constraint: child(group, "type"),
      places: childrenIn(group, "name").map((name) => this.#bindTypeParameter(name, UNKNOWN_TERM)),
    }));
    return groups?.flatMap(({ constraint, places }) => {
      const term = this.#expressions.read(constraint);
      for (const place of places) this.file.declarations[place].term = term;
      return places;
    });
  }

  /** In `(s *Stack[T])`, `T` is declared, not used. */
  #receiverParameters(written: Node | undefined, owner: string): number[] | undefined {
    if (written?.type === "pointer_type" || written?.type === "parenthesized_type") {
      return this.#receiverParameters(written.children[0], owner);
    }
    const type = this.file.term(["name", owner]);
    return written && child(written, "type_arguments")?.children
      .map((name, place) => this.#bindTypeParameter(name, this.file.term(["constraint", type, place])));
  }

  #function(node: Node): void {
    const { file } = this;
    const [name, receiver] = [child(node, "name"), child(node, "receiver")?.children[0]];
    if (!name) return;
    const [self, written] = receiver ? [child(receiver, "name"), child(receiver, "type")] : [];
    const owner = nameNodeOf(written);
    const container = owner ? file.textOf(owner) : "";
    const kind = owner ? "method" : "function";
    const place = file.declare(name, node, { kind, term: UNKNOWN_TERM, container, body: child(node, "body")?.start });
    const declaration = file.declarations[place];
    file.enclosing = owner ? `${container}.${declaration.name}` : declaration.name;
    file.scope(() => {
      declaration.receiverParameters = this.#receiverParameters(written, container);
      declaration.typeParameters = this.#typeParameters(child(node, "type_parameters"));
      const type = this.#expressions.read(written);
      declaration.term = file.scope(() => this.#expressions.function(node, self && [self, type]));
    });
  }
}
