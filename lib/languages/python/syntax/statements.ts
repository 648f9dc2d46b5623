import { bodyAround, type Builder, join, UNREACHABLE } from "./builder.ts";
import type { Expressions } from "./expressions.ts";
import type { Flow, Node, Origin, Scope } from "./file.ts";
import { bindPattern } from "./patterns.ts";
import { bare, child, dottedName, lastName } from "./tree.ts";

interface Loop {
  /** The steps that lead to its head, which `continue` adds to. */
  entries: Flow[];
  breaks: Flow[];
}

/** Walks statements, binding the names that they define and linking their steps in the order that they can run. */
export class Statements {
  #loop?: Loop;
  #typeOnly = false;

  constructor(private readonly builder: Builder, private readonly expressions: Expressions) {}

  readonly read = (node: Node | undefined): void => {
    if (!node) return;
    const { builder, expressions } = this;
    const [first, second] = node.children;
    switch (node.type) {
      case "module":
      case "block":
      case "expression_statement":
      case "else_clause":
      case "finally_clause":
      case "ERROR":
        return node.children.forEach(this.read);
      case "assignment":
        return this.#assignment(node);
      case "augmented_assignment":
        // `x += y` leaves the type of `x` as it was.
        return node.children.forEach(expressions.read);
      case "function_definition":
      case "class_definition":
        return this.#definition(node, []);
      case "decorated_definition":
        return this.#definition(node.children[node.children.length - 1], node.children.slice(0, -1));
      case "type_alias_statement":
        return this.#typeAlias(node, first, second);
      case "import_statement":
      case "import_from_statement":
        return this.#import(node);
      case "future_import_statement":
        return;
      case "global_statement":
      case "nonlocal_statement":
        return this.#handOver(node);
      case "if_statement":
        return this.#if(node);
      case "for_statement":
      case "while_statement":
        return this.#repeat(node);
      case "try_statement":
        return this.#try(node);
      case "with_statement":
        for (const item of first?.children ?? []) this.#as(item.children[0], "enter", builder.isAsync(node));
        return this.read(child(node, "body"));
      case "match_statement":
        return this.#match(node);
      case "assert_statement":
        expressions.read(second);
        [builder.flow] = expressions.condition(first);
        return;
      case "return_statement":
      case "raise_statement":
        node.children.forEach(expressions.read);
        if (node.type === "return_statement") bodyAround(builder.scope).exits.push(node);
        return this.#leave(undefined);
      case "break_statement":
        return this.#leave(this.#loop?.breaks);
      case "continue_statement":
        return this.#leave(this.#loop?.entries);
      default:
        return expressions.read(node);
    }
  };

  #leave(to: Flow[] | undefined): void {
    to?.push(this.builder.flow);
    this.builder.flow = UNREACHABLE;
  }

  #assignment(node: Node): void {
    const targets: Node[] = [];
    let value: Node | undefined = node;
    for (; value?.type === "assignment"; value = child(value, "right")) targets.push(value.children[0]);
    const annotation = child(node, "type");
    this.expressions.annotation(annotation);
    if (lastName(annotation)?.name === "TypeAlias") this.expressions.annotation(value);
    else this.expressions.read(value);
    const origin: Origin | undefined = value && { how: "value", node: value };
    for (const target of targets) this.builder.assign(target, node, this.expressions.read, origin, annotation);
  }

  /** The scope of `[T, U: Bound]`, or else the current one. */
  #typeParameters(list: Node | undefined): Scope {
    const { builder } = this;
    if (!list) return builder.scope;
    const scope = builder.open("typeParameters", list, builder.scope);
    builder.within(scope, () => {
      for (const item of list.children.map(bare)) {
        const [name, bound] = item.name ? [item] : item.children;
        if (name) builder.bind(bare(name), item, { kind: "typeParameter", bound });
        this.expressions.annotation(bound);
      }
    });
    return scope;
  }

  #definition(node: Node, decorators: Node[]): void {
    const { builder, expressions } = this;
    const name = child(node, "name");
    decorators.forEach(expressions.read);
    // The parser makes up an empty name where one is missing.
    if (!name?.name) return;
    const kind = node.type === "class_definition" ? "class" : "function";
    const around = this.#typeParameters(child(node, "type_parameters"));
    const body = builder.open(kind, node, around);
    body.decorators = decorators.map(({ children: [made] }) =>
      lastName(made?.type === "call" ? made.children[0] : made)?.name ?? ""
    );
    builder.within(around, () => {
      if (kind === "function") return expressions.function(node, body, this.read);
      node.scope = body;
      expressions.read(child(node, "superclasses"));
      builder.within(body, () => this.read(child(node, "body")));
    });
    body.binding = builder.bind(name, decorators[0]?.parent ?? node, { kind, body });
  }

  #typeAlias(node: Node, left: Node, value: Node | undefined): void {
    const head = bare(left);
    const [name, parameters] = head.type === "generic_type" ? head.children : [head];
    // The grammar also reads `type(x).y = z` as an alias.
    if (!name.name || !value) return node.children.forEach(this.expressions.read);
    this.builder.within(this.#typeParameters(parameters), () => this.expressions.annotation(value));
    this.builder.bind(name, node, { kind: "typeAlias", value });
  }

  #import(node: Node): void {
    const { builder } = this;
    const source = child(node, "module_name");
    const from = source && builder.file.text.slice(source.start, source.end).replace(/[\s\\]/g, "");
    for (const item of node.children.filter((one) => one !== source)) {
      const alias = child(item, "alias");
      const written = item.type === "wildcard_import" ? "*" : dottedName(alias ? item.children[0] : item);
      if (!written) continue;
      const what = from ? { module: from, member: written } : { module: written, bindsTop: !alias };
      builder.bind(alias ?? item.children[0] ?? item, node, { kind: "import", ...what, typeOnly: this.#typeOnly });
    }
  }

  #handOver(node: Node): void {
    const { scope, module } = this.builder;
    const functions: Scope[] = [];
    for (let outer = scope.parent; outer; outer = outer.parent) if (outer.kind === "function") functions.push(outer);
    for (const { name } of node.children) {
      // The function around this one may assign the name further down.
      const nonlocal = functions.find(({ bindings }) => bindings.has(name)) ?? functions[0];
      const owner = node.type === "global_statement" ? module : nonlocal;
      scope.foreign ??= new Map();
      if (owner && owner !== scope) scope.foreign.set(name, owner);
    }
  }

  #if(node: Node): void {
    const { builder } = this;
    const ends: Flow[] = [];
    const typeOnly = this.#typeOnly;
    for (const clause of [node, ...node.children.filter(({ field }) => field === "alternative")]) {
      const test = child(clause, "condition");
      const [holds, fails] = test ? this.expressions.condition(test) : [builder.flow, UNREACHABLE];
      builder.flow = holds;
      this.#typeOnly = typeOnly || lastName(test)?.name === "TYPE_CHECKING";
      this.read(child(clause, test ? "consequence" : "body"));
      ends.push(builder.flow);
      builder.flow = fails;
    }
    this.#typeOnly = typeOnly;
    builder.flow = join([...ends, builder.flow]);
  }

  #repeat(node: Node): void {
    const { builder, expressions } = this;
    const [target, source, test] = [child(node, "left"), child(node, "right"), child(node, "condition")];
    expressions.read(source);
    const [outer, loop]: [Loop | undefined, Loop] = [this.#loop, { entries: [builder.flow], breaks: [] }];
    if (builder.flow !== UNREACHABLE) builder.flow = { kind: "join", before: loop.entries };
    const [holds, fails] = expressions.condition(test);
    builder.flow = holds;
    const isAsync = builder.isAsync(node);
    if (target && source) builder.assign(target, target, expressions.read, { how: "iterate", node: source, isAsync });
    this.#loop = loop;
    this.read(child(node, "body"));
    this.#loop = outer;
    loop.entries.push(builder.flow);
    builder.flow = test?.type === "true" ? UNREACHABLE : fails;
    this.read(child(node, "alternative"));
    builder.flow = join([builder.flow, ...loop.breaks]);
  }

  #try(node: Node): void {
    const { builder } = this;
    const [outer, tried] = [builder.tried, [builder.flow]];
    const clauses = Map.groupBy(node.children, ({ type }) => type);
    builder.tried = tried;
    this.read(child(node, "body"));
    const failed = join(tried);
    this.read(clauses.get("else_clause")?.[0]);
    const ends = [builder.flow];
    for (const clause of clauses.get("except_clause") ?? []) {
      builder.flow = failed;
      const [caught, alias] = [child(clause, "value"), child(clause, "alias")];
      this.#as(caught, "catch", false);
      if (caught && alias) builder.assign(alias, alias, this.expressions.read, { how: "catch", node: caught });
      this.read(clause.children.at(-1));
      ends.push(builder.flow);
    }
    builder.tried = outer;
    outer?.push(join(tried));
    const [after, last] = [join(ends), clauses.get("finally_clause")?.[0]];
    builder.flow = last && after === UNREACHABLE ? join(tried) : after;
    this.read(last);
    if (after === UNREACHABLE) builder.flow = after;
  }

  /** `value`, or `value as target`. */
  #as(item: Node | undefined, how: Origin["how"], isAsync: boolean): void {
    const inner = item && bare(item);
    const [node, target] = inner?.type === "as_pattern" ? inner.children : [inner];
    this.expressions.read(node);
    if (node && target) this.builder.assign(target, target, this.expressions.read, { how, node, isAsync });
  }

  #match(node: Node): void {
    const { builder, expressions } = this;
    const subjects = node.children.filter(({ field }) => field === "subject");
    subjects.forEach(expressions.read);
    const [start, subject] = [builder.flow, subjects.length === 1 ? subjects[0] : undefined];
    const ends = [start];
    for (const clause of child(node, "body")?.children ?? []) {
      const patterns = clause.children.filter(({ type }) => type === "case_pattern");
      builder.flow = start;
      if (patterns.length === 1) builder.flow = builder.tested(subject, patterns[0], true);
      for (const pattern of patterns) {
        bindPattern(pattern, patterns.length === 1 ? subject : undefined, builder, expressions);
      }
      [builder.flow] = expressions.condition(child(clause, "guard")?.children[0]);
      this.read(child(clause, "consequence"));
      ends.push(builder.flow);
    }
    builder.flow = join(ends);
  }
}
