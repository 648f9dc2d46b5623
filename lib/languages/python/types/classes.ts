import type { Scope } from "../syntax/file.ts";
import { hasMember, isProtocol } from "../syntax/symbols.ts";
import { basesOf, child, lastName, subscriptsOf } from "../syntax/nodes.ts";
import { Part } from "./inference.ts";
import { apply, SELF, variablesIn } from "./generics.ts";
import { type Instance, instance, type Solution, type Type, UNKNOWN, type Value, type Variable } from "./values.ts";

interface Ancestry {
  /** The class and its bases, in the order that Python searches them. */
  order: Scope[];
  /** The same, with arguments in the class's own parameters. */
  instances: Instance[];
  /** The names of its outside bases, which may have any member. */
  outside: string[];
  hasUnknownBase: boolean;
}

/** Bases that give a class no members worth knowing. */
const EMPTY_BASE = /^(typing\.(Generic|Protocol)|abc\.ABC|builtins\.object)$/;

/** Each class holds a list of all its bases, so a longer chain of them would cost the square of its length. */
const MOST_BASES = 120;

/** Python's C3 order. Where the bases allow none, the first that is left goes next. */
function merge(lists: Instance[][]): Instance[] {
  const order: Instance[] = [];
  for (let left = lists.filter((list) => list.length > 0); left.length > 0;) {
    if (left.length === 1) return [...order, ...left[0]];
    const isFree = ([head]: Instance[]): boolean =>
      left.every((list) => list.findIndex(({ of }) => of === head.of) <= 0);
    const [next] = left.find(isFree) ?? left[0];
    order.push(next);
    left = left.map((list) => list.filter(({ of }) => of !== next.of)).filter((list) => list.length > 0);
  }
  return order;
}

/** How classes relate: their bases, type parameters and the protocols that they fit. */
export class Classes extends Part {
  readonly #ancestries = this.program.inference.memo<Scope, Ancestry | undefined>(undefined);
  readonly #parameters = this.program.inference.memo<Scope, Variable[]>([]);

  parametersOf(scope: Scope): Variable[] {
    const { annotations, variables } = this.program;
    return this.#parameters(scope, () => {
      const listed = child(scope.node, "type_parameters") && scope.parent?.bindings.values();
      if (listed) return variablesIn([...listed].map(([binding]) => variables.ofMeaning(binding)));
      const bases = basesOf(scope.node).filter(({ type }) => type === "subscript");
      const generic = bases.find((base) => /^(Generic|Protocol)$/.test(lastName(base)?.name ?? ""));
      return variablesIn((generic ? [generic] : bases).flatMap(subscriptsOf).map((node) => annotations.typeOf(node)));
    });
  }

  /** The type of `self` in a class's methods. */
  selfOf(scope: Scope): Variable {
    return { kind: "variable", key: SELF, bound: () => [this.own(scope)] };
  }

  /** An instance of a class as its own code sees it. */
  own(scope: Scope): Instance {
    return instance(scope, this.parametersOf(scope).map((parameter) => [parameter]));
  }

  solutionOf({ of, args }: Instance): Solution {
    return new Map(this.parametersOf(of).map(({ key }, at) => [key, args[at] ?? UNKNOWN]));
  }

  ancestryOf(scope: Scope): Ancestry {
    return this.#ancestries(scope, () => this.#ancestry(scope)) ??
      { order: [scope], instances: [instance(scope)], outside: [], hasUnknownBase: true };
  }

  /** The type arguments that an instance has as one of its bases. Nothing if that is no base of it. */
  argumentsAs(value: Instance, base: Scope): Type[] | undefined {
    if (value.of === base) return value.args;
    const solution = this.solutionOf(value);
    return this.ancestryOf(value.of).instances.find(({ of }) => of === base)?.args.map((arg) => apply(arg, solution));
  }

  inherits(scope: Scope, base: Scope): boolean {
    return this.ancestryOf(scope).order.includes(base);
  }

  /** Whether a class may have members that the repo does not declare. */
  isOpen(scope: Scope): boolean {
    const { order, outside, hasUnknownBase } = this.ancestryOf(scope);
    return hasUnknownBase || outside.length > 0 ||
      order.some((of) => of.file === this.program.stubs || of.bindings.has("__getattr__"));
  }

  /** Whether a class has every member of a protocol. */
  fits(scope: Scope, protocol: Scope): boolean {
    if (!isProtocol(protocol)) return false;
    const { order } = this.ancestryOf(scope);
    const wanted = this.ancestryOf(protocol).order.filter(isProtocol).flatMap(({ bindings }) => [...bindings.keys()]);
    return wanted.every((name) => name === "__slots__" || order.some((scope) => hasMember(scope, name)));
  }

  /** Whether every value of one kind is also of another. */
  isA(value: Value, other: Value): boolean {
    if (value.kind === "class" && other.kind === "class") return this.isA(value.of, other.of);
    if (value.kind === "outside" && other.kind === "outside") return value.name === other.name;
    if (value.kind !== "instance") return value.kind !== "unknown" && value.key === other.key;
    if (other.kind === "outside") return this.ancestryOf(value.of).outside.includes(other.name);
    return other.kind === "instance" && (this.inherits(value.of, other.of) || this.fits(value.of, other.of));
  }

  #ancestry(scope: Scope): Ancestry {
    const { program } = this;
    const ancestry: Ancestry = { order: [], instances: [], outside: [], hasUnknownBase: false };
    const lists: Instance[][] = [];
    for (const node of basesOf(scope.node)) {
      // A base may be any expression, such as a call that makes a class.
      const type = lastName(node)
        ? program.annotations.typeOf(node)
        : program.annotations.instancesOf(program.typeOf(node));
      const base = type.find(({ kind }) => kind === "instance") ?? type[0];
      if (base?.kind === "instance" && this.ancestryOf(base.of).order.length <= MOST_BASES) {
        const [inherited, solution] = [this.ancestryOf(base.of), this.solutionOf(base)];
        const others = inherited.instances.filter(({ of }) => of !== scope);
        lists.push(others.map(({ of, args }) => instance(of, args.map((arg) => apply(arg, solution)))));
        ancestry.outside = [...new Set([...ancestry.outside, ...inherited.outside])];
        ancestry.hasUnknownBase ||= inherited.hasUnknownBase;
      } else if (base?.kind !== "outside") ancestry.hasUnknownBase ||= node.name !== "object" && node.name !== "type";
      else if (!EMPTY_BASE.test(base.name)) ancestry.outside.push(base.name);
    }
    const inherited = merge(lists.length > 1 ? [...lists, lists.flatMap((list) => list.slice(0, 1))] : lists);
    const instances = [this.own(scope), ...inherited];
    return { ...ancestry, instances, order: instances.map(({ of }) => of) };
  }
}
