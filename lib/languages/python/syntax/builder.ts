import type { Binding, Bound, Flow, Node, Origin, PythonFile, Scope } from "./file.ts";
import { dottedName } from "./nodes.ts";

/** No path leads here, as after `return`. */
export const UNREACHABLE: Flow = { kind: "join", before: [] };

export function join(flows: Flow[]): Flow {
  const before = [...new Set(flows)].filter((flow) => flow !== UNREACHABLE);
  return before.length > 1 ? { kind: "join", before } : before[0] ?? UNREACHABLE;
}

/** The scope that code sits in, past any comprehension or list of type parameters. */
export function bodyAround(scope: Scope): Scope {
  let body = scope;
  while (body.parent && (body.kind === "comprehension" || body.kind === "typeParameters")) body = body.parent;
  return body;
}

/** The class that a function is a method of. */
export function classOfMethod({ parent, kind }: Scope): Scope | undefined {
  const owner = parent && bodyAround(parent);
  return kind === "function" && owner?.kind === "class" ? owner : undefined;
}

/** Records a file's scopes, bindings and uses, and knows the current scope and step on the way through it. */
export abstract class Builder {
  readonly module: Scope;
  scope: Scope;
  flow: Flow = { kind: "start", position: 0 };
  /** Each step that a `try` around the current one has passed, since any may be its last. */
  tried?: Flow[];

  constructor(readonly file: PythonFile, root: Node) {
    this.module = this.open("module", root, undefined);
    this.scope = this.module;
  }

  abstract read(node: Node | undefined): void;

  open(kind: Scope["kind"], node: Node, parent: Scope | undefined): Scope {
    const { file } = this;
    const empty = { bindings: new Map(), attributes: new Map(), parameters: [], exits: [], decorators: [] };
    return { kind, file, node, parent, ...empty, isAsync: this.isAsync(node) };
  }

  within(scope: Scope, read: () => void): void {
    const outer = this.scope;
    this.scope = scope;
    read();
    this.scope = outer;
  }

  isAsync(node: Node): boolean {
    return node.type !== "module" && this.file.text.startsWith("async", node.start);
  }

  use(name: Node): void {
    name.scope = this.scope;
    name.flow = this.flow;
    this.file.uses.getOrInsert(name.name, []).push(name);
  }

  bind(node: Node, statement: Node, bound: Bound, into: Scope = this.scope): Binding {
    const name = node.type === "wildcard_import" ? "*" : node.name;
    const scope = into.foreign?.get(name) ?? into;
    const binding: Binding = { ...bound, name, node, statement, scope, isRemote: scope !== into };
    scope.bindings.getOrInsert(name, []).push(binding);
    this.file.bindings.push(binding);
    if (bound.kind === "import" && bound.member && bound.member !== name) {
      this.file.renamed.getOrInsert(bound.member, []).push(binding);
    }
    // `x: int` alone gives no value.
    if (bound.kind !== "variable" || bound.origin || !bound.annotation) this.#step(binding);
    return binding;
  }

  /** Binds the names of an assignment's left side. */
  assign(node: Node, statement: Node, origin?: Origin, annotation?: Node): void {
    const { children } = node;
    if (node.name) this.bind(node, statement, { kind: "variable", origin, annotation });
    else if (node.type === "tuple" || node.type === "list") {
      const rest = children.findIndex(({ type }) => type === "list_splat");
      children.forEach((item, at) => {
        const step = at === rest ? "rest" : rest >= 0 && at > rest ? at - children.length : at;
        const inner = at === rest ? item.children[0] ?? item : item;
        this.assign(inner, statement, origin && { ...origin, path: [...origin.path ?? [], step] });
      });
    } else {
      this.read(node);
      const name = dottedName(node);
      if (name) {
        this.#assignAttribute({ kind: "variable", origin, annotation, name, node, statement, scope: this.scope });
      }
    }
  }

  #assignAttribute(binding: Binding): void {
    this.file.followed.add(binding.name);
    if (binding.kind === "variable" && binding.origin) this.#step(binding);
    const [object, attribute] = binding.node.children;
    let method: Scope | undefined = this.scope;
    while (method && !method.bindings.has(object.name)) method = method.parent;
    const owner = method && classOfMethod(method);
    if (!owner || method?.parameters[0]?.name !== object.name || method.decorators.includes("staticmethod")) return;
    const member = { ...binding, name: attribute.name, node: attribute, scope: owner };
    owner.attributes.getOrInsert(member.name, []).push(member);
    this.file.bindings.push(member);
  }

  /** The step after a test of a name has come out one way. */
  tested(subject: Node | undefined, test: Node, holds: boolean): Flow {
    const name = dottedName(subject);
    if (!name || this.flow === UNREACHABLE) return this.flow;
    this.file.followed.add(name);
    return { kind: "test", before: this.flow, name, test, holds };
  }

  #step(binding: Binding): void {
    if (this.flow === UNREACHABLE) return;
    this.flow = { kind: "bind", before: this.flow, binding };
    this.tried?.push(this.flow);
  }
}
