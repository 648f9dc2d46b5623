import type { Binding, Node, Scope } from "../syntax/file.ts";
import { annotationOf, assignedValue, isProtocol } from "../syntax/symbols.ts";
import { child, expressionOf } from "../syntax/nodes.ts";
import type { Member } from "./members.ts";
import { instanceBehind } from "./receivers.ts";
import { isBinding, type Meaning, MOST_ASSIGNMENTS } from "./names.ts";
import { Part } from "./inference.ts";
import { argumentsIn } from "./signatures.ts";
import { type Type, union } from "./values.ts";

/** Through how many variables a value is traced back to a call that a subclass may answer. */
const MOST_STEPS = 3;
/** To search fewer files than this is quicker than to find the heirs of a class. */
const MANY_FILES = 200;

/** Stays the same when a file is parsed again. */
function idOf({ file, node }: Scope): string {
  return `${file.path} ${node.start}`;
}

/** Tells which methods a call can reach, beyond the one that its receiver's class has. */
export class Dispatch extends Part {
  readonly #added = Array.from({ length: MOST_STEPS }, () => this.program.inference.table<Node, Type>());
  /** For a member's name, the files that use it on each class. Under no class are those that may use it on any. */
  readonly #users = new Map<string, Map<string | undefined, string[]>>();
  /** The first question about a name needs no such list. */
  readonly #firstOwners = new Map<string, string>();

  /** The files that may use a class's method. A walk over callers may ask about thousands that have one name. */
  pathsUsing(owner: Scope, name: string): string[] {
    const { program } = this;
    const paths = program.pathsWith(name);
    if (this.#firstOwners.getOrInsert(name, idOf(owner)) === idOf(owner) || paths.length < MANY_FILES) return paths;
    const users = this.#users.getOrInsertComputed(name, () => {
      const byClass = new Map<string | undefined, string[]>();
      for (const file of program.scan(paths, owner.file)) {
        const isOpen = file.errorLine || file.renamed.has(name) || file.uses.has("getattr");
        const receivers = isOpen ? [undefined] : file.uses.get(name)?.flatMap((use) => this.#receiversOf(use));
        for (const receiver of new Set(receivers)) byClass.getOrInsert(receiver && idOf(receiver), []).push(file.path);
      }
      return byClass;
    });
    const related = new Set(program.families.of(owner).flatMap((heir) => program.classes.ancestryOf(heir).order));
    return [...new Set([undefined, ...related.values().map(idOf)].flatMap((receiver) => users.get(receiver) ?? []))];
  }

  /** For each thing that a name may mean: the receiver's class if it is surely a method of that, and else `undefined`. */
  #receiversOf(use: Node): (Scope | undefined)[] {
    const [object] = expressionOf(use).children;
    const members = object ? this.program.members.of(this.possibleTypeOf(object), use.name) : [];
    const isMethod = (meaning: Meaning): boolean => isBinding(meaning) && meaning.symbol?.kind === "method";
    return members.length === 0 ? [undefined] : members.map(({ receiver, meanings }) => {
      const scope = meanings.length > 0 && meanings.every(isMethod) ? instanceBehind(receiver)?.of : undefined;
      return scope && isProtocol(scope) ? undefined : scope;
    });
  }

  /** The member that a use names, such as `Base.save`, if at run time it may reach the one that `owner` declares. */
  via({ receiver, meanings }: Member, owner: Scope, name: string): string | undefined {
    const { classes, members } = this.program;
    if (receiver.kind === "outside") {
      const isBase = receiver.isInstance && !receiver.exact &&
        classes.ancestryOf(owner).outside.includes(receiver.name);
      return isBase ? `${receiver.name}.${name}` : undefined;
    }
    const self = instanceBehind(receiver);
    if (!self || self.exact || isMangled(name)) return undefined;
    const [named] = meanings.filter(isBinding);
    // `super()` means the parent, unless that has no such member and a class mixed in later supplies it.
    if (receiver.kind === "super" && named) return undefined;
    const after = receiver.kind === "super" ? receiver.after : undefined;
    const isUser = (scope: Scope): boolean =>
      classes.inherits(scope, owner) && (classes.inherits(scope, self.of) || classes.fits(scope, self.of)) &&
      members.declared(scope, name, after)?.owner === owner;
    // Too many calls of `get` are made on a dict to list them all for a class that inherits from it.
    const isCollection = self.of.binding?.name !== "QuerySet" &&
      classes.inherits(self.of, this.program.stubClass("Iterable"));
    if (self.of.file === this.program.stubs && (isCollection || !classes.inherits(owner, self.of))) return undefined;
    if (!isUser(owner) && !isUser(self.of) && !this.program.families.joining(owner, self.of).some(isUser)) {
      return undefined;
    }
    return named?.symbol?.name ?? `${self.of.binding?.name}.${name}`;
  }

  /** The overrides and implementations that a use of a member may reach. */
  alternativesTo(member: Member, name: string): Binding[] {
    const self = instanceBehind(member.receiver);
    if (!self || self.exact || self.of.file === this.program.stubs) return [];
    const classes = isProtocol(self.of) ? this.program.families.withMember(name) : this.program.families.of(self.of);
    const found = classes.flatMap((scope) => this.program.members.declared(scope, name) ?? []);
    const reached = found.filter(({ owner }) => this.via(member, owner, name)).flatMap(({ bindings }) => bindings);
    return [...new Set(reached)].filter((binding) => !member.meanings.includes(binding));
  }

  /** Whether a class could fit the protocol that a member is used on, by members that the repo does not declare. */
  mayFit({ receiver }: Member, owner: Scope): boolean {
    const self = instanceBehind(receiver);
    return self !== undefined && isProtocol(self.of) && this.program.classes.isOpen(owner);
  }

  /** The type of an expression, with what subclasses put in place of the attributes and methods that it comes from. */
  readonly possibleTypeOf = (node: Node): Type =>
    union([this.program.typeOf(node), this.#addedBySubclasses(node, MOST_STEPS)]);

  #addedBySubclasses(node: Node, steps: number): Type {
    return steps === 0 ? [] : this.#added[steps - 1].getOrInsertComputed(node, () => this.#findAdded(node, steps));
  }

  #findAdded(node: Node, steps: number): Type {
    const { program } = this;
    // An annotation holds for subclasses too.
    const isPlainVariable = (one: Binding): boolean => one.kind === "variable" && !one.annotation;
    if (node.type === "attribute") return this.#replacementsOf(node, isPlainVariable);
    if (node.type === "call") {
      const isPlain = (one: Binding): boolean =>
        one.kind === "function" ? !child(one.body.node, "return_type") : isPlainVariable(one);
      const callees = this.#replacementsOf(node.children[0], isPlain);
      const results = program.calls.resultOf(callees, argumentsIn(node, program.typeOf));
      return results.filter(({ kind }) => kind !== "unknown");
    }
    const keys = new Set(program.typeOf(node).map(({ key }) => key));
    const sources = program.names.reaching(node).slice(0, MOST_ASSIGNMENTS).filter((one) => !annotationOf(one))
      .flatMap((one) => assignedValue(one) ?? []);
    // A test such as `isinstance` may have ruled a value out since.
    const kept = sources.filter((source) => program.typeOf(source).every(({ key }) => keys.has(key)));
    return union(kept.map((source) => this.#addedBySubclasses(source, steps - 1)));
  }

  /** What the heirs of a receiver's class have under the name of an attribute. */
  #replacementsOf(node: Node, isReplaceable: (binding: Binding) => boolean): Type {
    const { classes, members, typeOf } = this.program;
    const name = node.type === "attribute" ? node.children[1]?.name : undefined;
    if (!name) return [];
    const bases = members.of(typeOf(node.children[0]), name)
      .filter(({ receiver, meanings }) => receiver.kind !== "super" && meanings.filter(isBinding).some(isReplaceable))
      .flatMap(({ receiver }) => instanceBehind(receiver) ?? [])
      .filter(({ exact, of }) => !exact && of.file !== this.program.stubs);
    const heirs = bases.flatMap(({ of }) => this.program.families.heirsWith(of, name));
    return members.typeOf(heirs.map((heir) => classes.own(heir)), name);
  }
}

/** Python renames `__name` for each class, so no subclass can override it. */
function isMangled(name: string): boolean {
  return name.startsWith("__") && !name.endsWith("__");
}
