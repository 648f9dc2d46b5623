import type { Node, Parameter, Scope } from "../syntax/file.ts";
import { isProperty } from "../syntax/symbols.ts";
import { child, decoratorsOf } from "../syntax/nodes.ts";
import { Part } from "./inference.ts";
import { madeByFactory, resultOfOutside } from "./outside.ts";
import { type Argument, matchArguments, signaturesOf } from "./signatures.ts";
import { apply, concrete, SELF, variablesIn } from "./generics.ts";
import { functionValue, instance, mapType, NONE, union, UNKNOWN } from "./values.ts";
import type { Instance, Type, Value } from "./values.ts";

type Solved = Map<string, Type>;

/** What calls return: by annotation, with type variables solved from the arguments, or else from the body. */
export class Calls extends Part {
  readonly #returns = this.program.inference.memo<Scope, Type>([], UNKNOWN);
  /** How many calls deep `__call__` and callable arguments have been followed. */
  #depth = 0;

  withTypes(callees: Type, types: Type[]): Type {
    return this.resultOf(callees, types.map((type) => ({ type: () => type })));
  }

  resultOf(callees: Type, args: Argument[]): Type {
    return mapType(callees, (callee) => {
      switch (callee.kind) {
        case "none":
          return [];
        case "callable":
          return callee.returns;
        case "function":
          return this.#callFunction(callee, args);
        case "class":
          if (callee.of.kind !== "instance") return [callee.of];
          return madeByFactory(callee.of, this.program) ?? [this.#construct(callee.of, args)];
        case "outside":
          return callee.isInstance ? UNKNOWN : resultOfOutside(callee.name, args, this.program);
        case "instance":
        case "variable":
          return this.nested(() => this.resultOf(this.#calledFor(callee), args));
        default:
          return UNKNOWN;
      }
    });
  }

  /** What a function becomes if a decorator of the repo makes something else of it. Any other is taken to keep it. */
  decorated(body: Scope): Type | undefined {
    const [decorator] = decoratorsOf(body.binding?.statement);
    if (!decorator || isProperty(body)) return undefined;
    const made = this.withTypes(this.program.typeOf(decorator), [[functionValue(body)]]);
    const isOwnObject = (value: Value): boolean => value.kind === "instance" && value.of.file !== this.program.stubs;
    // A wrapper's signature says less than the function's own, so it counts only if it returns another type.
    const wraps = (value: Value): boolean =>
      value.kind === "callable" && value.returns.length > 0 && value.returns.every(isOwnObject) &&
      !this.#returnOf(body).some(({ key }) => key === value.returns[0].key);
    return made.length > 0 && made.every((value) => isOwnObject(value) || wraps(value)) ? made : undefined;
  }

  /** For work that can lead back to itself without passing an expression, as a `__call__` that is an instance does. */
  nested(work: () => Type): Type {
    if (this.#depth > 8) return UNKNOWN;
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  /** What runs when an instance, or a value of a type variable, is called. */
  #calledFor(callee: Value): Type {
    const bounds = concrete([callee]);
    return bounds[0]?.kind === "instance" ? this.program.members.typeOf([callee], "__call__") : bounds;
  }

  #construct(made: Instance, args: Argument[]): Instance {
    const { classes, members } = this.program;
    const parameters = classes.parametersOf(made.of);
    if (parameters.length === 0 || made.args.length > 0) return made;
    const solved: Solved = new Map();
    const own = classes.own(made.of);
    const [init] = members.typeOf([own], "__init__");
    if (init?.kind === "function") {
      for (const [{ annotation }, argument] of matchArguments(init.body.parameters.slice(1), args).pairs) {
        this.#solve(apply(this.program.annotations.typeOf(annotation), init.solution), argument.type, solved);
      }
    }
    return instance(made.of, parameters.map(({ key }) => solved.get(key) ?? UNKNOWN), { exact: made.exact });
  }

  #callFunction({ body, receiver, solution }: Value & { kind: "function" }, given: Argument[]): Type {
    const { annotations } = this.program;
    const args = receiver ? [{ type: () => [receiver] }, ...given] : given;
    const signatures = signaturesOf(body);
    const fitting = signatures.length > 1
      ? signatures.find((one) => this.#accepts(one.parameters, args))
      : signatures[0];
    const signature = fitting ?? body;
    const returns = this.#returnOf(signature);
    const open = variablesIn([returns]).filter(({ key }) => !solution.has(key));
    if (open.length === 0) return apply(returns, solution);
    const solved: Solved = new Map();
    const { pairs } = matchArguments(signature.parameters, args);
    for (const [{ annotation }, argument] of pairs) this.#solve(annotations.typeOf(annotation), argument.type, solved);
    const omitted = signature.parameters.filter((one) => !pairs.some(([filled]) => filled === one));
    for (const { annotation, fallback } of omitted) {
      if (fallback?.type === "none") this.#solve(annotations.typeOf(annotation), () => NONE, solved);
    }
    // A variable of the function around this one is not solved by this call.
    for (const { key } of variablesIn(signature.parameters.map(({ annotation }) => annotations.typeOf(annotation)))) {
      if (key !== SELF) solved.getOrInsert(key, UNKNOWN);
    }
    return apply(returns, new Map([...solved, ...solution]));
  }

  /** False only where an overload surely does not take the arguments. */
  #accepts(parameters: Parameter[], args: Argument[]): boolean {
    const { annotations, classes } = this.program;
    const mayBe = (value: Value, wanted: Value): boolean => {
      if ([value, wanted].some(({ kind }) => kind === "unknown" || kind === "variable")) return true;
      if (value.kind === "none" || wanted.kind === "none") return value.kind === wanted.kind;
      if (wanted.kind === "instance" && wanted.literal) {
        return value.kind === "instance" && value.literal === wanted.literal;
      }
      if (wanted.kind === "callable") return value.kind !== "instance" || value.of.file !== this.program.stubs;
      if (wanted.kind === "class") return value.kind === "class" || value.kind === "outside";
      if (wanted.kind !== "instance") return true;
      return value.kind === "outside" ? wanted.of.file === this.program.stubs : classes.isA(value, wanted);
    };
    const { pairs, fault } = matchArguments(parameters, args);
    return !fault &&
      pairs.every(([{ annotation }, argument]) =>
        !annotation ||
        concrete(argument.type()).some((value) => annotations.typeOf(annotation).some((wanted) => mayBe(value, wanted)))
      );
  }

  /** Learns what the type variables of a parameter stand for from its argument. */
  #solve(wanted: Type, argument: () => Type, solved: Solved): void {
    if (variablesIn([wanted]).length === 0) return;
    const bare = wanted.find(({ kind }) => kind === "variable");
    for (const value of argument()) {
      const isTaken = wanted.some((one) => one !== bare && this.#solveInside(one, value, solved));
      if (bare && !isTaken) solved.set(bare.key, union([solved.get(bare.key) ?? [], [value]]));
    }
  }

  /** Whether a value is of the wanted form. If it is, its parts solve the variables in that form. */
  #solveInside(wanted: Value, value: Value, solved: Solved): boolean {
    const { classes, operations } = this.program;
    const solve = (inner: Type, type: Type | undefined): void => this.#solve(inner, () => type ?? UNKNOWN, solved);
    if (wanted.kind === "class" && value.kind === "class") solve([wanted.of], [value.of]);
    else if (wanted.kind === "callable") solve(wanted.returns, this.nested(() => this.withTypes([value], [])));
    else if (wanted.kind !== "instance") return wanted.kind === "none" && value.kind === "none";
    else {
      const [bound] = concrete([value]);
      if (wanted.items && bound?.kind === "instance" && bound.items) {
        wanted.items.forEach((item, at) => solve(item, bound.items?.[at]));
        return true;
      }
      const args = bound?.kind === "instance" ? classes.argumentsAs(bound, wanted.of) : undefined;
      // These two are matched by their methods, whatever a class's bases are.
      const form = wanted.of.file === this.program.stubs ? wanted.of.binding?.name : undefined;
      const way = form === "Iterable" ? "iterate" : form === "ContextManager" ? "enter" : undefined;
      const found = args ?? (way && [operations[way]([value])]);
      if (!found) return false;
      wanted.args.forEach((arg, at) => solve(arg, found[at]));
    }
    return true;
  }

  #returnOf(body: Scope): Type {
    const { program } = this;
    return this.#returns(body, () => {
      if (body.node.type === "lambda") return program.typeOf(child(body.node, "body"));
      const annotation = child(body.node, "return_type");
      const yields = body.exits.filter(({ type }) => type === "yield");
      const type = annotation ? program.annotations.typeOf(annotation) : this.#inferred(body, yields);
      if (body.decorators.includes("contextmanager")) {
        return program.builtin("ContextManager", program.operations.iterate(type));
      }
      if (body.decorators.includes("asynccontextmanager")) {
        return program.builtin("AsyncContextManager", program.operations.iterate(type, true));
      }
      return body.isAsync && yields.length === 0 ? program.builtin("Awaitable", type) : type;
    });
  }

  #inferred(body: Scope, yields: Node[]): Type {
    const { program } = this;
    const valueOf = ({ children: [value], start }: Node): Type => {
      const type = value ? program.typeOf(value) : NONE;
      return /^yield\s+from\b/.test(body.file.text.slice(start, value?.start ?? start))
        ? program.operations.iterate(type)
        : type;
    };
    if (yields.length > 0) {
      return program.builtin(body.isAsync ? "AsyncIterator" : "Iterator", union(yields.map(valueOf)));
    }
    const type = union(body.exits.map(valueOf));
    // A method that returns nothing is often there for subclasses to fill in.
    return type.every(({ kind }) => kind === "none") ? UNKNOWN : type;
  }
}
