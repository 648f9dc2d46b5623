import type { Binding, Node, Scope } from "../syntax/file.ts";
import { basesOf, isProtocol } from "../syntax/symbols.ts";
import { child, lastName } from "../syntax/tree.ts";
import { instanceBehind, type Member } from "../types/members.ts";
import { isBinding, MOST_ASSIGNMENTS } from "../types/names.ts";
import type { Program } from "../types/program.ts";
import { argumentsIn } from "../types/signatures.ts";
import { type Type, union } from "../types/values.ts";

/** Through how many variables a value is traced back to a call that a subclass may answer. */
const MOST_STEPS = 3;

/** Tells which methods a call can reach, beyond the one that its receiver's class has. */
export class Dispatch {
  readonly #owners = new Map<string, Scope[]>();
  readonly #heirs = new Map<string, { classes: Map<Scope, Scope[]>; aliases: string[] }>();
  readonly #families = new Map<Scope, Scope[]>();
  readonly #added = Array.from({ length: MOST_STEPS }, () => new Map<Node, Type>());
  #withSeveralBases?: Scope[];

  constructor(private readonly program: Program) {}

  /** A class and all that inherit from it. */
  familyOf(base: Scope): Scope[] {
    return this.#families.getOrInsertComputed(base, () => {
      const family = new Set([base]);
      for (const scope of family) for (const heir of this.#heirsOf(scope)) family.add(heir);
      return [...family];
    });
  }

  /** If a use of some member may reach the one that `owner` declares under that name, what it names instead. */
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
    if (!isUser(owner) && !isUser(self.of) && !this.#commonHeirsOf(owner, self.of).some(isUser)) return undefined;
    return named?.symbol?.name ?? `${self.of.binding?.name}.${name}`;
  }

  /** The overrides and implementations that a use of a member may reach. */
  alternativesTo(member: Member, name: string): Binding[] {
    const self = instanceBehind(member.receiver);
    if (!self || self.exact || self.of.file === this.program.stubs) return [];
    const classes = isProtocol(self.of) ? this.#classesWith(name) : this.familyOf(self.of);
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
  possibleTypeOf(node: Node): Type {
    return union([this.program.typeOf(node), this.#addedBySubclasses(node, MOST_STEPS)]);
  }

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
      return program.calls.resultOf(callees, argumentsIn(node, program.typeOf)).filter(({ kind }) =>
        kind !== "unknown"
      );
    }
    const keys = new Set(program.typeOf(node).map(({ key }) => key));
    const sources = program.names.reaching(node).slice(0, MOST_ASSIGNMENTS).flatMap((one) => {
      const origin = one.kind === "variable" && !one.annotation ? one.origin : undefined;
      return origin?.how === "value" && !origin.path ? origin.node : [];
    });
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
    const heirs = (bases.length > 0 ? this.#classesWith(name) : [])
      .filter((scope) => bases.some(({ of }) => scope !== of && classes.inherits(scope, of)));
    return members.typeOf(heirs.map((heir) => classes.own(heir)), name);
  }

  /** The classes that declare or assign a member of some name. */
  #classesWith(name: string): Scope[] {
    return this.#owners.getOrInsertComputed(name, () => {
      const declares = new RegExp(String.raw`\bdef\s+${name}\b|(^[ \t]+|\bself\.)${name}\s*(:|=[^=])`, "m");
      const bindings = this.program.filesWith(name, declares).flatMap(({ bindings }) => bindings);
      return [
        ...new Set(bindings.filter((one) => one.name === name && one.scope.kind === "class").map(({ scope }) => scope)),
      ];
    });
  }

  /** Some classes among which are those that first join two others, or inherit from one and fit the other. */
  #commonHeirsOf(owner: Scope, other: Scope): Scope[] {
    const { program } = this;
    const name = owner.binding?.name ?? "";
    // Either list would do, and each of its files must be parsed.
    const usesFamily = isProtocol(other) || this.#families.has(owner) ||
      program.pathsWith(name, inheritsOrRenames(name)).length < program.pathsWith("class", SEVERAL_BASES).length;
    if (usesFamily) return this.familyOf(owner);
    this.#withSeveralBases ??= program.filesWith("class", SEVERAL_BASES).flatMap(({ bindings }) => bindings)
      .flatMap((one) => one.kind === "class" && basesOf(one.body).length > 1 ? one.body : []);
    return this.#withSeveralBases;
  }

  #heirsOf(base: Scope): Scope[] {
    const names = new Set([base.binding?.name ?? ""]);
    const heirs = [];
    for (const name of names) {
      const { classes, aliases } = this.#builtOn(name);
      for (const alias of aliases) names.add(alias);
      heirs.push(classes.get(base) ?? []);
    }
    return heirs.flat();
  }

  /** The classes that may have a base of some name, under each of their own bases, and the other names given to it. */
  #builtOn(name: string): { classes: Map<Scope, Scope[]>; aliases: string[] } {
    return this.#heirs.getOrInsertComputed(name, () => {
      const classes = new Map<Scope, Scope[]>();
      const bindings = this.program.filesWith(name, inheritsOrRenames(name)).flatMap(({ bindings }) => bindings);
      for (const heir of bindings.flatMap((one) => one.kind === "class" ? one.body : [])) {
        for (const { of } of this.program.classes.ancestryOf(heir).order) classes.getOrInsert(of, []).push(heir);
      }
      return { classes, aliases: bindings.filter((one) => isAliasOf(one, name)).map((alias) => alias.name) };
    });
  }
}

/** A class's header, up to some place in its brackets. */
const IN_BASES = String.raw`\bclass\s+[^\s(]+[^(\n]{0,200}\((?:[^:#]|#.*[\r\n]){0,2000}`;
const SEVERAL_BASES = new RegExp(String.raw`${IN_BASES},(?:\s|#.*[\r\n])*[\w*]+\b(?!\s*=)`);

/** Matches a text that has a name in a class's brackets, or gives it another name. It spares parsing the rest. */
function inheritsOrRenames(name: string): RegExp {
  const word = String.raw`\b${RegExp.escape(name)}\b`;
  return new RegExp(String.raw`${IN_BASES}${word}|${word}\s+as\b|= *[\w.]*${word}(?![(.])`);
}

function isAliasOf(binding: Binding, name: string): boolean {
  if (binding.scope.kind !== "module") return false;
  if (binding.kind === "import") return binding.member === name;
  return binding.kind === "variable" && lastName(binding.origin?.node)?.name === name;
}

/** Python renames `__name` for each class, so no subclass can override it. */
function isMangled(name: string): boolean {
  return name.startsWith("__") && !name.endsWith("__");
}
