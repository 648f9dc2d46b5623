import { isStandard } from "../modules/modules.ts";
import type { Checker } from "./checker.ts";
import type { Meaning } from "./meaning.ts";
import { coreOf, flatten, lookUp } from "./members.ts";
import type { Declared } from "./program.ts";
import { basic, mentionsRepo, partsOf, pointerTo, type Signature, substitute, type Type, UNKNOWN } from "./types.ts";

/** Works out a generic function's type arguments from the types that it is called with. */
class Inference {
  readonly bindings = new Map<Declared, Type>();
  /** A recursive type could be matched for ever. */
  #stepsLeft = 200;

  constructor(private readonly checker: Checker, private readonly open: Declared[]) {}

  match(pattern: Type, given: Type): void {
    const { checker } = this;
    if (given.kind === "unknown" || this.#stepsLeft-- <= 0) return;
    if (pattern.kind === "parameter") {
      if (!this.open.includes(pattern.declared) || this.bindings.has(pattern.declared)) return;
      this.bindings.set(pattern.declared, given);
      // From `S ~[]E`, a known `S` gives `E`.
      return this.match(coreOf(checker, checker.typeIn(pattern.declared)), given);
    }
    if (pattern.kind === "named" && given.kind === "named" && pattern.variants[0].name === given.variants[0].name) {
      return pattern.args.forEach((arg, at) => this.match(arg, given.args[at] ?? UNKNOWN));
    }
    if (pattern.kind === "named" && pattern.args.length === 0) return;
    const [wanted, found] = [checker.underlying(pattern), checker.core(given)];
    if (wanted.kind === "interface") {
      for (const { members, bindings } of flatten(checker, wanted).parts) {
        for (const method of members) {
          const { member } = lookUp(checker, given, method.name, method.file);
          if (member) this.match(checker.typeIn(method, bindings), member.type);
        }
      }
    } else if (found.kind === "outside" && !found.name) {
      for (const part of partsOf(wanted)) this.match(part, found);
    } else if (wanted.kind === found.kind) {
      const parts = partsOf(found);
      partsOf(wanted).forEach((part, at) => this.match(part, parts[at] ?? UNKNOWN));
    }
  }

  /** From `P interface{ *T }`, a known `T` gives `P`. */
  finish(): void {
    for (const parameter of this.open.filter((one) => !this.bindings.has(one))) {
      const core = coreOf(this.checker, this.checker.typeIn(parameter));
      this.bindings.set(parameter, core.kind === "interface" ? UNKNOWN : substitute(core, this.bindings));
    }
  }
}

function inferredResults(checker: Checker, signature: Signature, args: Type[], spreads: boolean): Type[] {
  const { parameters, results, isVariadic, typeParameters, given = new Map<Declared, Type>() } = signature;
  if (!typeParameters?.length) return results;
  const inference = new Inference(checker, [...given.keys(), ...typeParameters]);
  for (const [declared, type] of given) inference.match({ kind: "parameter", declared }, type);
  const pairs = args.map((arg, at): [Type, Type] => {
    const isRest = isVariadic && !spreads && at >= parameters.length - 1;
    return [(isRest ? partsOf(parameters[parameters.length - 1])[0] : parameters[at]) ?? UNKNOWN, arg];
  });
  const isWeak = ([, arg]: [Type, Type]): number =>
    Number(arg.kind === "basic" ? arg.isConstant === true : arg.kind === "outside" && !arg.name);
  for (const [parameter, arg] of pairs.sort((a, b) => isWeak(a) - isWeak(b))) inference.match(parameter, arg);
  inference.finish();
  return results.map((result) => substitute(result, inference.bindings));
}

/** The type of a call of a built-in function. */
export function builtinResult(name: string, args: Type[]): Type {
  if (name === "new") return pointerTo(args[0] ?? UNKNOWN);
  if (!["make", "append", "min", "max"].includes(name)) return name === "recover" ? UNKNOWN : basic("int");
  return args.find((arg) => arg.kind !== "basic" || !arg.isConstant) ?? args[0] ?? UNKNOWN;
}

/** The type of a call or a conversion. The arguments are looked at only if it depends on them. */
export function resultOf(checker: Checker, callee: Meaning, args: () => Type[], spreads: boolean): Type {
  if (callee.mode === "type") return callee.type;
  const type = checker.core(callee.type);
  if (type.kind === "outside") {
    // An outside function may be generic, and give back what it was given. Those of the standard library are known.
    const mayBeGeneric = type.name !== undefined && callee.imported !== undefined && !isStandard(type.path);
    const isOpen = type.args.some(mentionsRepo) || (mayBeGeneric && args().some(mentionsRepo));
    return isOpen ? UNKNOWN : { kind: "outside", path: type.path, args: [] };
  }
  if (type.kind !== "func") return UNKNOWN;
  const given = type.typeParameters?.length ? args().flatMap((arg) => arg.kind === "tuple" ? arg.types : [arg]) : [];
  const results = inferredResults(checker, type, given, spreads);
  return results.length === 1 ? results[0] : { kind: "tuple", types: results };
}
