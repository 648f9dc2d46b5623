import { bodyAround } from "../syntax/builder.ts";
import type { Binding, Node, Scope } from "../syntax/file.ts";
import { assignedValue } from "../syntax/symbols.ts";
import { argumentsOf, expressionOf, lastName, subscriptsOf } from "../syntax/nodes.ts";
import { isBinding, type Meaning } from "./names.ts";
import { Part } from "./inference.ts";
import { substitute, variablesIn } from "./generics.ts";
import { callable, classesOf, instance, mapType, NONE, outsideInstance, type Type, union, UNKNOWN } from "./values.ts";

/** Forms that add a note to their first argument. */
const TRANSPARENT =
  /^(typing\.(Annotated|ClassVar|Final|Required|NotRequired|ReadOnly|Optional)|dataclasses\.InitVar|sqlalchemy\.orm\.Mapped)$/;
const SAYS_NOTHING =
  /^(typing\.(Any|Hashable|Sized|Container|Type)|builtins\.(object|type)|types\.(ModuleType|SimpleNamespace)|unittest\.mock\..*)$/;

/** Reads expressions as types: `list[User] | None` is a list of users, or nothing. */
export class Annotations extends Part {
  readonly #types = this.program.inference.memo<Node, Type>(UNKNOWN);

  typeOf(node: Node | undefined): Type {
    return node ? this.#types(node, () => this.#read(node)) : UNKNOWN;
  }

  /** The instances of some class objects, or of a tuple of them as `isinstance` and `except` take it. */
  instancesOf(classes: Type): Type {
    return mapType(classes, (value) => {
      if (value.kind === "class") {
        return value.of.kind === "instance" ? [instance(value.of.of, value.of.args)] : [value.of];
      }
      if (value.kind === "outside") return SAYS_NOTHING.test(value.name) ? UNKNOWN : [outsideInstance(value.name)];
      if (value.kind === "instance" && value.of.binding?.name === "tuple") {
        return this.instancesOf(value.args[0] ?? UNKNOWN);
      }
      return value.kind === "variable" || value.kind === "none" ? [value] : UNKNOWN;
    });
  }

  #read(node: Node): Type {
    switch (node.type) {
      case "none":
        return NONE;
      case "string":
        return this.typeOf(node.children[0]);
      case "binary_operator":
        return union(node.children.map((side) => this.typeOf(side)));
      case "identifier":
      case "attribute":
        return this.#named(node, undefined);
      case "subscript":
        return this.#named(node.children[0], subscriptsOf(node));
      default:
        return UNKNOWN;
    }
  }

  #named(head: Node, args: Node[] | undefined): Type {
    const name = lastName(head);
    if (!name) return UNKNOWN;
    const meanings = this.program.meaningsOf(name);
    // A method called `list` or a field called `date` does not hide the type in an annotation beside it.
    const isHidden = expressionOf(name) === name &&
      meanings.every((one) => isBinding(one) && one.scope.kind === "class" && one.kind === "function");
    return union((isHidden ? this.program.names.unbound(name) : meanings).map((one) => this.#meant(one, args, name)));
  }

  #meant(meaning: Meaning, args: Node[] | undefined, at: Node): Type {
    const aliased = isBinding(meaning) ? this.#aliased(meaning) : undefined;
    if (aliased) {
      const order = variablesIn([aliased]).map(({ key }) => key);
      return substitute(aliased, ({ key }) => this.typeOf(args?.[order.indexOf(key)]));
    }
    return mapType(this.program.variables.ofMeaning(meaning), (value) => {
      if (value.kind === "outside") return this.#special(value.name, args ?? [], at) ?? this.instancesOf([value]);
      if (value.kind !== "class" || value.of.kind !== "instance" || !args) return this.instancesOf([value]);
      const types = args.map((arg) => this.typeOf(arg));
      if (value.of.of !== this.program.stubClass("tuple")) return [instance(value.of.of, types)];
      return args[1]?.type === "ellipsis" ? this.program.builtin("tuple", types[0]) : this.program.tuple(types);
    });
  }

  /** The type that an alias such as `Users = list[User]` stands for. */
  #aliased(binding: Binding): Type | undefined {
    if (binding.kind === "typeAlias") return this.typeOf(binding.value);
    const value = assignedValue(binding);
    if (value?.type === "call" && lastName(value.children[0])?.name === "NewType") {
      return this.typeOf(argumentsOf(value)[1]);
    }
    return value && /^(subscript|binary_operator|string)$/.test(value.type) ? this.typeOf(value) : undefined;
  }

  #special(name: string, args: Node[], at: Node): Type | undefined {
    const { program } = this;
    if (TRANSPARENT.test(name)) return union([this.typeOf(args[0]), name.endsWith("Optional") ? NONE : []]);
    switch (name) {
      case "typing.Union":
        return union(args.map((arg) => this.typeOf(arg)));
      case "typing.Literal":
        return union(args.map((arg) => program.typeOf(arg)));
      case "typing.Type":
      case "builtins.type":
        return classesOf(this.typeOf(args[0]));
      case "typing.Callable":
      case "collections.abc.Callable":
        return [callable(this.typeOf(args[1]))];
      case "typing.NoReturn":
      case "typing.Never":
        return [];
      case "typing.Self": {
        let scope: Scope | undefined = at.scope && bodyAround(at.scope);
        while (scope && scope.kind !== "class") scope = scope.parent;
        return scope ? [program.classes.selfOf(scope)] : UNKNOWN;
      }
    }
  }
}
