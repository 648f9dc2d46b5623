import { Part } from "./inference.ts";
import { concrete } from "./generics.ts";
import { instance, mapType, type Type, UNKNOWN, type Value } from "./values.ts";

/** What Python's statements and operators get from an object, through its special methods. */
export class Operations extends Part {
  special(type: Type, method: string, ...args: Type[]): Type {
    return this.program.calls.withTypes(this.program.members.typeOf(type, method), args);
  }

  iterate(type: Type, isAsync = false): Type {
    if (isAsync) return this.awaited(this.special(this.special(type, "__aiter__"), "__anext__"));
    return mapType(type, (value) => {
      // Only an enum's class can be iterated.
      if (value.kind === "class") return [value.of];
      const iterator = this.special([value], "__iter__");
      return mapType(iterator, (one) => this.#argumentAs(one, "Iterable") ?? this.special([one], "__next__"));
    });
  }

  enter(type: Type, isAsync = false): Type {
    return mapType(type, (value) => {
      const entered = isAsync ? this.awaited(this.special([value], "__aenter__")) : this.special([value], "__enter__");
      // The standard base classes return the object itself.
      const method = value.kind === "instance" &&
        this.program.members.declared(value.of, isAsync ? "__aenter__" : "__enter__");
      const isInherited = method && method.owner.file === this.program.stubs && value.of.file !== this.program.stubs;
      return isInherited ? [value] : entered;
    });
  }

  awaited(type: Type): Type {
    return mapType(type, (value) => {
      if (value.kind === "none") return [];
      const [steps] = this.#argumentAs(value, "Awaitable") ? [] : this.special([value], "__await__");
      return (steps ? this.#argumentAs(steps, "Generator", 2) : this.#argumentAs(value, "Awaitable")) ?? UNKNOWN;
    });
  }

  /** One part of a value that is unpacked, or indexed by a number. */
  unpack(value: Value, position: number | "rest"): Type {
    const { program } = this;
    if (position === "rest") return program.builtin("list", this.iterate([value]));
    if (value.kind !== "instance") return this.iterate([value]);
    const isNamedTuple = program.classes.ancestryOf(value.of).outside.includes("typing.NamedTuple");
    const field = isNamedTuple
      ? [...value.of.bindings].filter(([, [{ kind }]]) => kind === "variable").at(position)
      : undefined;
    return field ? program.members.typeOf([value], field[0]) : value.items?.at(position) ?? this.iterate([value]);
  }

  /** `value[index]`. */
  index(value: Value, index: Type): Type {
    const { classes, members } = this.program;
    const literal = index.length === 1 && index[0].kind === "instance" ? index[0].literal : undefined;
    if (value.kind === "instance" && literal !== undefined) {
      const { outside } = classes.ancestryOf(value.of);
      const isTuple = value.items || outside.includes("typing.NamedTuple");
      if (isTuple && /^-?\d+$/.test(literal)) return this.unpack(value, Number(literal));
      if (outside.includes("typing.TypedDict")) {
        return members.typeOf([instance(value.of, value.args)], literal.slice(1));
      }
    }
    return this.special([value], "__getitem__", index);
  }

  #argumentAs(value: Value, base: string, position = 0): Type | undefined {
    const [bound] = concrete([value]);
    const args = bound?.kind === "instance"
      ? this.program.classes.argumentsAs(bound, this.program.stubClass(base))
      : undefined;
    return args && (args[position] ?? UNKNOWN);
  }
}
