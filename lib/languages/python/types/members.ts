import { STANDARD_MODULES } from "../imports/libraries.ts";
import type { Binding, Scope } from "../syntax/file.ts";
import { annotationOf, hasMember, isDunder, isEnum, isProperty, takesClass } from "../syntax/symbols.ts";
import { child, keywordIn } from "../syntax/nodes.ts";
import { isBinding, type Meaning } from "./names.ts";
import { Part } from "./inference.ts";
import { asManager } from "./outside.ts";
import { apply, concrete, SELF } from "./generics.ts";
import { instanceBehind } from "./receivers.ts";
import {
  classesOf,
  functionValue,
  type Instance,
  instance,
  mapType,
  NONE,
  outside,
  outsideInstance,
  type Type,
  union,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** What `receiver.name` finds, for one of the things that the receiver may be. */
export interface Member {
  /** With any type variable replaced by its bound. */
  receiver: Value;
  /** Empty if it has no such member. */
  meanings: Meaning[];
  type(): Type;
}

/** The class that declares a member, and how it does. */
interface Declared {
  owner: Scope;
  bindings: Binding[];
}

/** Looks up attributes on modules, classes and instances. */
export class Members extends Part {
  of(receivers: Type, name: string): Member[] {
    return receivers.flatMap((original) => {
      const members = concrete([original]).flatMap((receiver) => this.#on(receiver, original, name));
      if (name !== "objects" || original.kind !== "class") return members;
      return members.map((member) => ({ ...member, type: () => asManager(member.type(), original.of, this.program) }));
    });
  }

  typeOf(receivers: Type, name: string): Type {
    const members = this.of(receivers, name);
    const found = members.filter(({ meanings }) => meanings.length > 0);
    return members.length > 0 && found.length === 0 ? UNKNOWN : union(found.map((member) => member.type()));
  }

  /** Finds a member in a class or its bases. With `after`, the search starts behind that class, as `super()` does. */
  declared(scope: Scope, name: string, after?: Scope): Declared | undefined {
    const { order } = this.program.classes.ancestryOf(scope);
    const owners = order.slice(after ? order.indexOf(after) + 1 : 0).filter((of) => hasMember(of, name));
    // What `self.x = …` assigns is the member that a base declares, if one does.
    const declares = (of: Scope): boolean =>
      of.bindings.get(name)?.some((one) => one.kind !== "variable" || one.annotation) ||
      of.attributes.get(name)?.some(annotationOf) || false;
    const owner = owners[0]?.bindings.has(name) ? owners[0] : owners.find(declares) ?? owners[0];
    if (!owner) return undefined;
    const [own = [], assigned = []] = [owner.bindings.get(name), owner.attributes.get(name)];
    const definitions = own.filter(({ kind }) => kind !== "variable");
    const annotated = [...own, ...assigned].find(annotationOf);
    if (definitions.length === 0) return { owner, bindings: annotated ? [annotated] : [...own, ...assigned] };
    const [first] = definitions;
    if (first.kind === "function" && isProperty(first.body)) return { owner, bindings: [first] };
    // Under `if` and `else`, either definition may be the one.
    const last = definitions[definitions.length - 1];
    return { owner, bindings: last.statement.parent?.parent === owner.node ? [last] : definitions };
  }

  #on(receiver: Value, original: Value, name: string): Member[] {
    const { names, variables } = this.program;
    const plain = (meanings: Meaning[]): Member[] => [{ receiver, meanings, type: () => variables.ofAll(meanings) }];
    if (receiver.kind === "none") return [];
    if (receiver.kind === "module") return plain(names.inModule(receiver.place, name));
    if (receiver.kind === "outside") {
      // An attribute of an outside object, such as `request.user`, may well hold one of the repo's.
      const isStatic = !receiver.isInstance && STANDARD_MODULES.has(receiver.name.split(".")[0]);
      if (receiver.depth > 0) return plain([UNKNOWN]);
      return plain(names.inOutside(receiver.name, name, isStatic ? 0 : 1));
    }
    const self = instanceBehind(receiver);
    if (!self) return plain([UNKNOWN]);
    if (name === "__class__") return plain([classesOf([original])]);
    const after = receiver.kind === "super" ? receiver.after : undefined;
    const found = this.declared(self.of, name, after);
    if (!found) return this.#onMetaclass(receiver, self, name) ?? plain(this.#undeclared(self, name));
    const meanings = names.followAll(found.bindings, name);
    const through = receiver.kind === "super" ? receiver.receiver : original;
    return [{
      receiver,
      meanings,
      type: () => union(meanings.map((meaning) => this.#typeThrough(through, self, found.owner, meaning))),
    }];
  }

  #onMetaclass(receiver: Value, self: Instance, name: string): Member[] | undefined {
    if (receiver.kind !== "class") return undefined;
    const { order } = this.program.classes.ancestryOf(self.of);
    const [metaclass] = order.flatMap(({ node }) =>
      keywordIn(child(node, "superclasses")?.children, "metaclass") ?? []
    );
    const members = this.of(this.program.annotations.typeOf(metaclass), name);
    return members.some(({ meanings }) => meanings.some(isBinding)) ? members : undefined;
  }

  /** A member that no class of the repo declares may still come from an outside base, or from `__getattr__`. */
  #undeclared(self: Instance, name: string): Meaning[] {
    const { order, outside: bases, hasUnknownBase } = this.program.classes.ancestryOf(self.of);
    if (hasUnknownBase || this.declared(self.of, "__getattr__")) return [UNKNOWN];
    const base = bases[0] ?? order.find(({ file }) => file === this.program.stubs)?.binding?.name;
    return base || isDunder(name) ? [[outside(`${base ?? "object"}.${name}`, 1)]] : [];
  }

  /** The type of a member as it is seen through a receiver: methods bound, properties read and arguments filled in. */
  #typeThrough(receiver: Value, self: Instance, owner: Scope, meaning: Meaning): Type {
    const { classes, variables, calls } = this.program;
    if (!isBinding(meaning)) return meaning;
    const isClass = receiver.kind === "class";
    const object = isClass ? receiver.of : receiver;
    const solution = new Map(classes.solutionOf(instance(owner, classes.argumentsAs(self, owner)))).set(SELF, [object]);
    if (!owner.bindings.has(meaning.name)) return apply(variables.ofMeaning(meaning), solution);
    const isConstant = meaning.kind === "variable" && meaning.origin && !meaning.name.startsWith("_");
    if (isConstant && classes.ancestryOf(owner).order.some(isEnum)) return [instance(owner, [], { exact: true })];
    return mapType(apply(variables.ofMeaning(meaning), solution), (value) => {
      // An outside object in a class's body, such as a model's field, may be a descriptor that gives anything.
      if (value.kind === "outside" && value.isInstance && !annotationOf(meaning)) return UNKNOWN;
      if (value.kind === "instance" && this.declared(value.of, "__get__")) {
        const args = [isClass ? NONE : [object], classesOf([object])];
        return calls.nested(() => calls.withTypes(this.typeOf([value], "__get__"), args));
      }
      if (value.kind !== "function" || value.receiver) return [value];
      const first = firstArgumentOf(value.body, receiver);
      const bound = functionValue(value.body, solution, first);
      if (!isProperty(value.body)) return [bound];
      return first ? calls.withTypes([bound], []) : [outsideInstance("builtins.property")];
    });
  }
}

/** What Python passes by itself to a method that is taken from a receiver. */
function firstArgumentOf(method: Scope, receiver: Value): Value | undefined {
  if (method.decorators.includes("staticmethod") || method.binding?.name === "__new__") return undefined;
  if (receiver.kind === "class") return takesClass(method) ? receiver : undefined;
  return takesClass(method) ? classesOf([receiver])[0] : receiver;
}
