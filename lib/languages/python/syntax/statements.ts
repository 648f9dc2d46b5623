import { childrenIn } from "../../syntax_tree.ts";
import { bodyAround, join, UNREACHABLE } from "./builder.ts";
import { Expressions } from "./expressions.ts";
import type { Flow, Node, Origin, Scope } from "./file.ts";
import { branchesOf, calledName, child, decoratorsOf, importsIn, lastName } from "./nodes.ts";

interface Loop {
  /** The steps that lead to its head, which `continue` adds to. */
  entries: Flow[];
  breaks: Flow[];
}

/** Walks statements, binding the names that they define and linking their steps in the order that they can run. */
export class Statements extends Expressions {
  #loop?: Loop;

  readonly statement = (node: Node | undefined): void => {
    if (!node) return;
    const [first, second] = node.children;
    switch (node.type) {
      case "block":
      case "else_clause":
      case "finally_clause":
      case "ERROR":
        return node.children.forEach(this.statement);
      case "assignment":
        return this.#assignment(node);
      case "function_definition":
      case "class_definition":
      case "decorated_definition":
        return this.#definition(node);
      case "type_alias_statement":
        return this.#typeAlias(node, first, second);
      case "import_statement":
      case "import_from_statement":
        for (const [name, imported] of importsIn(node, this.file.text)) this.bind(name, node, imported);
        return;
      case "future_import_statement":
        return;
      case "global_statement":
      case "nonlocal_statement":
        return this.#declareForeign(node);
      case "if_statement":
        return this.#if(node);
      case "for_statement":
      case "while_statement":
        return this.#repeat(node);
      case "try_statement":
        return this.#try(node);
      case "with_statement":
        return this.#with(node, first?.children ?? []);
      case "match_statement":
        return this.#match(node);
      case "assert_statement":
        this.read(second);
        [this.flow] = this.condition(first);
        return;
      case "return_statement":
      case "raise_statement":
        this.read(node);
        if (node.type === "return_statement") bodyAround(this.scope).exits.push(node);
        return this.#leave(undefined);
      case "break_statement":
        return this.#leave(this.#loop?.breaks);
      case "continue_statement":
        return this.#leave(this.#loop?.entries);
      default:
        // That includes `x += y`, which leaves the type of `x` as it was.
        return this.read(node);
    }
  };

  #leave(to: Flow[] | undefined): void {
    to?.push(this.flow);
    this.flow = UNREACHABLE;
  }

  #assignment(node: Node): void {
    const targets: Node[] = [];
    let value: Node | undefined = node;
    for (; value?.type === "assignment"; value = child(value, "right")) targets.push(value.children[0]);
    const annotation = child(node, "type");
    this.annotation(annotation);
    if (lastName(annotation)?.name === "TypeAlias") this.annotation(value);
    else this.read(value);
    const origin: Origin | undefined = value && { how: "value", node: value };
    for (const target of targets) this.assign(target, node, origin, annotation);
  }

  /** The scope of `[T, U: Bound]`, or else the current one. */
  #typeParameters(node: Node, items: Node[] = []): Scope {
    if (items.length === 0) return this.scope;
    const scope = this.open("typeParameters", node, this.scope);
    this.within(scope, () => {
      for (const item of items) {
        const [name, bound] = item.name ? [item] : item.children;
        if (name) this.bind(name, item, { kind: "typeParameter", bound });
        this.annotation(bound);
      }
    });
    return scope;
  }

  #definition(statement: Node): void {
    const [node, decorators] = [child(statement, "definition") ?? statement, decoratorsOf(statement)];
    const name = child(node, "name");
    for (const decorator of decorators) this.read(decorator);
    // The parser makes up an empty name where one is missing.
    if (!name?.name) return;
    const kind = node.type === "class_definition" ? "class" : "function";
    const around = this.#typeParameters(node, child(node, "type_parameters")?.children);
    const body = this.open(kind, node, around);
    body.decorators = decorators.map(calledName);
    this.within(around, () => {
      if (kind === "function") return this.function(node, body, this.statement);
      node.scope = body;
      this.read(child(node, "superclasses"));
      this.within(body, () => this.statement(child(node, "body")));
    });
    body.binding = this.bind(name, statement, { kind, body });
  }

  #typeAlias(node: Node, left: Node, value: Node | undefined): void {
    const [name, ...parameters] = left.type === "subscript" ? left.children : [left];
    // The grammar also reads `type(x).y = z` as an alias, of `(x).y`.
    if (!name.name || !value) return this.read(node);
    this.within(this.#typeParameters(node, parameters), () => this.annotation(value));
    this.bind(name, node, { kind: "typeAlias", value });
  }

  #declareForeign(node: Node): void {
    const { scope, module } = this;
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
    const ends: Flow[] = [];
    for (const [test, block] of branchesOf(node)) {
      const [holds, fails] = test ? this.condition(test) : [this.flow, UNREACHABLE];
      this.flow = holds;
      this.statement(block);
      ends.push(this.flow);
      this.flow = fails;
    }
    this.flow = join([...ends, this.flow]);
  }

  #repeat(node: Node): void {
    const [target, source, test] = [child(node, "left"), child(node, "right"), child(node, "condition")];
    this.read(source);
    const [outer, loop]: [Loop | undefined, Loop] = [this.#loop, { entries: [this.flow], breaks: [] }];
    if (this.flow !== UNREACHABLE) this.flow = { kind: "join", before: loop.entries };
    const [holds, fails] = this.condition(test);
    this.flow = holds;
    const isAsync = this.isAsync(node);
    if (target && source) this.assign(target, target, { how: "iterate", node: source, isAsync });
    this.#loop = loop;
    this.statement(child(node, "body"));
    this.#loop = outer;
    loop.entries.push(this.flow);
    this.flow = test?.type === "true" ? UNREACHABLE : fails;
    this.statement(child(node, "alternative"));
    this.flow = join([this.flow, ...loop.breaks]);
  }

  /** Reads code that may raise, and returns the steps at which it may have stopped. */
  #attempt(read: () => void): Flow {
    const [outer, tried] = [this.tried, [this.flow]];
    this.tried = tried;
    read();
    this.tried = outer;
    outer?.push(join(tried));
    return join(tried);
  }

  #try(node: Node): void {
    const clauses = Map.groupBy(node.children, ({ type }) => type);
    const ends: Flow[] = [];
    const interrupted = this.#attempt(() => {
      const failed = this.#attempt(() => this.statement(child(node, "body")));
      this.statement(clauses.get("else_clause")?.[0]);
      ends.push(this.flow);
      for (const clause of clauses.get("except_clause") ?? []) {
        this.flow = failed;
        for (const caught of childrenIn(clause, "value")) this.#as(caught, "catch", false);
        this.statement(clause.children.at(-1));
        ends.push(this.flow);
      }
    });
    const [after, cleanUp] = [join(ends), join([...ends, interrupted])];
    this.flow = cleanUp;
    this.statement(clauses.get("finally_clause")?.[0]);
    if (this.flow === cleanUp || after === UNREACHABLE) this.flow = after;
  }

  #with(node: Node, items: Node[]): void {
    for (const item of items) this.#as(item, "enter", this.isAsync(node));
    const interrupted = this.#attempt(() => this.statement(child(node, "body")));
    if (items.some((item) => calledName(item) === "suppress")) this.flow = join([this.flow, interrupted]);
  }

  /** `value`, or `value as target`. */
  #as(item: Node, how: Origin["how"], isAsync: boolean): void {
    const [node, target] = item.type === "as_pattern" ? item.children : [item];
    this.read(node);
    if (target) this.assign(target, target, { how, node, isAsync });
  }

  #match(node: Node): void {
    const subjects = childrenIn(node, "subject");
    for (const subject of subjects) this.read(subject);
    const ends: Flow[] = [];
    for (const clause of child(node, "body")?.children ?? []) {
      const [patterns, guard] = [clause.children.filter(({ type }) => type === "case_pattern"), child(clause, "guard")];
      const subject = subjects.length === 1 && patterns.length === 1 ? subjects[0] : undefined;
      const unmatched = guard ? this.flow : this.tested(subject, patterns[0], false);
      this.flow = this.tested(subject, patterns[0], true);
      for (const pattern of patterns) this.#pattern(pattern, subject);
      [this.flow] = this.condition(guard?.children[0]);
      this.statement(child(clause, "consequence"));
      ends.push(this.flow);
      this.flow = unmatched;
    }
    this.flow = join([...ends, this.flow]);
  }

  /** Binds the names that a `case` captures. `subject` is known for the outermost pattern only. */
  #pattern(node: Node, subject?: Node): void {
    const { type, children } = node;
    const [first, ...rest] = children;
    if (node.name) this.assign(node, node, subject && { how: "value", node: subject });
    else if (type === "attribute") this.read(node);
    else if (type === "class_pattern" || type === "keyword_pattern") {
      if (type === "class_pattern") this.read(first);
      for (const inner of rest) this.#pattern(inner);
    } else {
      for (const inner of children) this.#pattern(inner, /^(case|as)_pattern$/.test(type) ? subject : undefined);
      if (type === "as_pattern") this.flow = this.tested(rest[0], first, true);
    }
  }
}
