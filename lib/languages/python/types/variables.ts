import { classOfMethod } from "../syntax/builder.ts";
import type { Binding, Flow, Node, Origin, Parameter, Scope } from "../syntax/file.ts";
import { annotationOf, takesClass } from "../syntax/symbols.ts";
import { argumentsOf, child, dottedName, keywordIn, lastName } from "../syntax/nodes.ts";
import { fixtureFor, valueOfFixture } from "./fixtures.ts";
import { scopeBehind } from "./receivers.ts";
import { isBinding, type Meaning, MOST_ASSIGNMENTS, stepsBefore } from "./names.ts";
import { narrow } from "./narrowing.ts";
import { Part } from "./inference.ts";
import { concrete } from "./generics.ts";
import {
  classesOf,
  classValue,
  functionValue,
  hasUnknown,
  instance,
  mapType,
  type Type,
  union,
  UNKNOWN,
  type Value,
  variable,
} from "./values.ts";

const NAMES_NO_TYPE = /(^|\.)(Final|ClassVar|TypeAlias)$/;
const TYPE_VARIABLE = /^(TypeVar|ParamSpec|TypeVarTuple)$/;

/** The types of declarations, and of variables at the places where they are read. */
export class Variables extends Part {
  readonly #types = this.program.inference.memo<Binding | Flow, Type>([], UNKNOWN);
  /** For all bindings of one variable, the one with an annotation. */
  readonly #annotated = new WeakMap<Binding[], Binding | undefined>();

  /** The type of a declaration for code elsewhere, which knows its annotation and not its latest value. */
  ofMeaning(meaning: Meaning): Type {
    return isBinding(meaning) ? this.#declared(meaning) ?? this.#assigned(meaning) : meaning;
  }

  ofAll(meanings: Meaning[]): Type {
    return union(meanings.map((meaning) => this.ofMeaning(meaning)));
  }

  /** The type of a name, or a chain of names, where it is read. `otherwise` gives it where nothing assigns it first. */
  at(node: Node, otherwise: () => Type): Type {
    const name = dottedName(node);
    const { scope, flow } = node.children[1] ?? node;
    if (!name || !scope || !flow) return otherwise();
    return scope.file.followed.has(name) || (node.name && this.#varies(name, scope))
      ? this.#after(flow, name, scope, otherwise)
      : otherwise();
  }

  /** Whether assignments can give a name another type at one place of a scope than at the next. */
  #varies(name: string, scope: Scope): boolean {
    const owner = this.program.names.ownerOf(name, scope);
    const all = this.program.names.bindingsIn(owner, name);
    const [first, second] = all;
    // Through `nonlocal` or `global`, any call may assign it.
    const isOwn = (owner.kind === "function" || !scope.parent) && !all.some(({ isRemote }) => isRemote);
    return isOwn && (second !== undefined || (first?.kind === "variable" && first.annotation !== undefined));
  }

  #after(flow: Flow, name: string, scope: Scope, otherwise: () => Type): Type {
    const { names } = this.program;
    const [head] = name.split(".", 1);
    const owner = names.ownerOf(head, scope);
    // To assign `a` or `a.b` is to forget what was known of `a.b.c`.
    const assignsChain = (step: Flow): boolean =>
      step.kind === "bind" && step.binding.name.includes(".") && `${name}.`.startsWith(`${step.binding.name}.`);
    const isTest = (step: Flow): boolean => step.kind === "test" && step.name === name;
    const steps = stepsBefore(flow, (step) => isTest(step) || names.binds(step, head, owner) || assignsChain(step));
    const earlier = (before: Flow): Type => this.#after(before, name, scope, otherwise);
    if (steps.length === 0) return otherwise();
    return union(steps.map((step, at) => {
      if (at === MOST_ASSIGNMENTS) return UNKNOWN;
      if (step.kind === "test") return this.#types(step, () => narrow(earlier(step.before), step, this.program));
      if (step.kind === "bind") {
        const { binding } = step;
        if (binding.name !== name || binding.kind === "import" || this.#setsProperty(binding)) return otherwise();
        return this.#narrowed(this.#declared(binding) ?? (name === head ? undefined : otherwise()), binding);
      }
      const isOuter = step.kind === "start" && step.outer && (!owner.parent || owner.node.start < step.position);
      // On a path that never assigns a variable, it has no value.
      if (!isOuter) return name === head && steps.length > 1 ? [] : otherwise();
      // An inner function keeps what was known of a variable, unless that is assigned again further down.
      const isSettled = owner.parent && owner.bindings.get(head)?.every(({ node }) => node.start < step.position);
      return isSettled && step.outer ? earlier(step.outer) : otherwise();
    }));
  }

  /** A property need not give back what it was set to. */
  #setsProperty({ node: { children: [, attribute] } }: Binding): boolean {
    return !!attribute && this.program.meaningsOf(attribute).some((one) => isBinding(one) && one.kind === "function");
  }

  /** Just after an assignment, a variable has the type of its value, if that says more than the annotation. */
  #narrowed(declared: Type | undefined, binding: Binding): Type {
    if (declared && binding.kind !== "variable") return declared;
    const assigned = this.#assigned(binding);
    // `[]` says less than `list[User]`.
    const isVague = (value: Value): boolean =>
      value.kind === "unknown" || value.kind === "outside" ||
      (value.kind === "instance" && this.program.classes.parametersOf(value.of).length > 0);
    const saysMore = assigned.length > 0 && !assigned.some(isVague);
    return !declared || saysMore || (hasUnknown(declared) && !hasUnknown(assigned)) ? assigned : declared;
  }

  /** What the annotation on any binding of the same variable says. */
  #declared(binding: Binding): Type | undefined {
    if (binding.kind !== "variable" && binding.kind !== "parameter") return undefined;
    const all = annotationOf(binding) ? undefined : binding.scope.bindings.get(binding.name);
    const annotated = all ? this.#annotated.getOrInsertComputed(all, () => all.find(annotationOf)) : binding;
    const annotation = annotated && annotationOf(annotated);
    if (!annotation || NAMES_NO_TYPE.test(dottedName(annotation) ?? "")) return undefined;
    const type = this.program.annotations.typeOf(annotation);
    return annotated.kind === "parameter" ? this.#collected(annotated.parameter, type) : type;
  }

  /** `*items` is a tuple of what its annotation says, and `**named` a dict. */
  #collected({ passing }: Parameter, type: Type): Type {
    const { program } = this;
    if (passing === "**") return program.builtin("dict", program.builtin("str"), type);
    return passing === "*" ? program.builtin("tuple", type) : type;
  }

  #assigned(binding: Binding): Type {
    const { program } = this;
    return this.#types(binding, () => {
      switch (binding.kind) {
        case "class":
          return [classValue(instance(binding.body, [], { exact: true }))];
        case "function":
          return program.calls.decorated(binding.body) ?? [functionValue(binding.body)];
        case "parameter":
          return this.#parameter(binding.parameter, binding.scope);
        case "typeParameter":
          return [variable(binding, () => this.#bound(binding.bound ? [binding.bound] : []))];
        case "variable":
          return this.#typeVariable(binding, binding.origin?.node) ??
            (binding.origin ? this.#from(binding.origin) : UNKNOWN);
        default:
          return UNKNOWN;
      }
    });
  }

  #typeVariable(binding: Binding, value: Node | undefined): Type | undefined {
    if (value?.type !== "call" || !TYPE_VARIABLE.test(lastName(value.children[0])?.name ?? "")) return undefined;
    const [, ...args] = argumentsOf(value);
    const bound = keywordIn(args, "bound");
    return [
      variable(binding, () => this.#bound(bound ? [bound] : args.filter(({ type }) => type !== "keyword_argument"))),
    ];
  }

  #bound(nodes: Node[]): Type {
    const types = nodes.flatMap((node) => node.type === "tuple" ? node.children : [node]);
    return types.length > 0 ? union(types.map((node) => this.program.annotations.typeOf(node))) : UNKNOWN;
  }

  /** A parameter that has no annotation. */
  #parameter(parameter: Parameter, body: Scope): Type {
    const { program } = this;
    const owner = body.binding && classOfMethod(body);
    const isFirst = body.parameters[0] === parameter && !parameter.passing.includes("*");
    if (owner && isFirst && !body.decorators.includes("staticmethod")) {
      const self = [program.classes.selfOf(owner)];
      return takesClass(body) ? classesOf(self) : self;
    }
    const fixture = fixtureFor(parameter.name, body, program);
    if (fixture) return valueOfFixture(fixture.body, program);
    const items = isFirst && body.node.type === "lambda" ? itemsGivenTo(body.node) : undefined;
    if (items && program.typeOf(items.callee).every((one) => scopeBehind(one)?.file === program.stubs)) {
      return program.operations.iterate(program.typeOf(items.source));
    }
    return this.#collected(parameter, union([program.typeOf(parameter.fallback), UNKNOWN]));
  }

  #from({ how, node, isAsync, path = [] }: Origin): Type {
    const { operations, annotations } = this.program;
    const source = this.program.typeOf(node);
    const whole = {
      value: () => source,
      iterate: () => operations.iterate(source, isAsync),
      enter: () => operations.enter(source, isAsync),
      catch: () => annotations.instancesOf(source),
    }[how]();
    return path.reduce((type, step) => mapType(concrete(type), (value) => operations.unpack(value, step)), whole);
  }
}

/** The items that a lambda is called with, in `sorted(items, key=…)`, `items.sort(key=…)` and `map(…, items)`. */
function itemsGivenTo(lambda: Node): { callee: Node; source: Node } | undefined {
  const argument = lambda.parent?.type === "keyword_argument" ? lambda.parent : lambda;
  const call = argument.parent?.parent;
  const callee = child(call, "function");
  if (!call || !callee) return undefined;
  const [first, second] = argumentsOf(call);
  const name = lastName(callee)?.name ?? "";
  if (argument === first && second && /^(map|filter)$/.test(name)) return { callee, source: second };
  if (argument.children[0]?.name !== "key") return undefined;
  if (name === "sort" && callee.children[0]) return { callee: callee.children[0], source: callee.children[0] };
  return argument !== first && /^(sorted|min|max|groupby)$/.test(name) ? { callee, source: first } : undefined;
}
