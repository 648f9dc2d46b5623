import type { Binding, Node, Scope } from "../syntax/file.ts";
import { isProtocol } from "../syntax/symbols.ts";
import { instanceBehind, type Member } from "../types/members.ts";
import { isBinding, type Meaning } from "../types/names.ts";
import type { Program } from "../types/program.ts";
import { type Type, union } from "../types/values.ts";

/** Tells which methods a call can reach, beyond the one that its receiver's class has. */
export class Dispatch {
  readonly #owners = new Map<string, Scope[]>();
  readonly #subclasses = new Map<Scope, Scope[]>();

  constructor(private readonly program: Program) {}

  /** A class and all that inherit from it. */
  familyOf(base: Scope): Scope[] {
    const family = new Set([base]);
    for (const scope of family) for (const heir of this.#heirsOf(scope)) family.add(heir);
    return [...family];
  }

  /** If a use of some member may reach the one that `owner` declares under that name, what it names instead. */
  via({ receiver, meanings }: Member, owner: Scope, name: string): string | undefined {
    const { classes, members } = this.program;
    if (receiver.kind === "outside") {
      const isBase = receiver.isInstance && classes.ancestryOf(owner).outside.includes(receiver.name);
      return isBase ? `${receiver.name}.${name}` : undefined;
    }
    const self = instanceBehind(receiver);
    if (!self || self.exact || isMangled(name)) return undefined;
    const [named] = meanings.filter(isBinding);
    // `super()` means the parent, unless that has no such member and a class mixed in later supplies it.
    if (receiver.kind === "super" && named) return undefined;
    const after = receiver.kind === "super" ? receiver.after : undefined;
    const isUser = (scope: Scope): boolean =>
      (classes.inherits(scope, self.of) || classes.fits(scope, self.of)) &&
      members.declared(scope, name, after)?.owner === owner;
    // Too many calls of `get` are made on a dict to list them all for a class that inherits from it.
    const isCollection = self.of.binding?.name !== "QuerySet" &&
      classes.inherits(self.of, this.program.stubClass("Iterable"));
    if (self.of.file === this.program.stubs && (isCollection || !classes.inherits(owner, self.of))) return undefined;
    if (!isUser(owner) && !this.familyOf(owner).some(isUser)) return undefined;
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

  /** The type of an expression, with what subclasses put in place of an attribute that it reads. */
  possibleTypeOf(node: Node): Type {
    const { program } = this;
    const name = node.type === "attribute" ? node.children[1]?.name : undefined;
    if (!name) return program.typeOf(node);
    // An annotation holds for subclasses too.
    const isReplaceable = (one: Meaning): boolean => isBinding(one) && one.kind === "variable" && !one.annotation;
    const bases = program.members.of(program.typeOf(node.children[0]), name)
      .filter(({ meanings }) => meanings.some(isReplaceable))
      .flatMap(({ receiver }) => instanceBehind(receiver) ?? []).filter(({ exact }) => !exact);
    const heirs = (bases.length > 0 ? this.#classesWith(name) : [])
      .filter((scope) => bases.some(({ of }) => scope !== of && program.classes.inherits(scope, of)));
    return union([program.typeOf(node), program.members.typeOf(heirs.map((heir) => program.classes.own(heir)), name)]);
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

  #heirsOf(base: Scope): Scope[] {
    return this.#subclasses.getOrInsertComputed(base, () => {
      const name = base.binding?.name ?? "";
      // A file with an heir names the base in a class's brackets, or gives it another name.
      const spelled = RegExp.escape(name);
      const mayInherit = new RegExp(
        String
          .raw`\bclass\s+[^\s(]+[^(\n]{0,200}\([^:]{0,2000}\b${spelled}\b|\b${spelled}\s+as\b|= *[\w.]*\b${spelled}\b(?![(.])`,
      );
      return this.program.filesWith(name, mayInherit).flatMap(({ bindings }) => bindings).flatMap((binding) =>
        binding.kind === "class" && binding.body !== base && this.program.classes.inherits(binding.body, base)
          ? [binding.body]
          : []
      );
    });
  }
}

/** Python renames `__name` for each class, so no subclass can override it. */
function isMangled(name: string): boolean {
  return name.startsWith("__") && !name.endsWith("__");
}
