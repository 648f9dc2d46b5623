import { superOf } from "./classes.ts";
import type { Evaluator, Frame } from "./evaluator.ts";
import { withType } from "./expressions.ts";
import { object, Scope } from "./scope.ts";
import { execute } from "./statements.ts";
import { store, withFallback } from "./targets.ts";
import { type Parameter, SUPER, THIS } from "./tree.ts";
import { oneOf } from "./options.ts";
import { type Call, type Closure, list, NOTHING, type Stack, supplied, type Value } from "./values.ts";

type Arguments = Pick<Call, "args" | "named">;

function nameOf({ target }: Parameter): string {
  return target.kind === "name" ? target.name : "";
}

function argumentFor(parameters: Parameter[], at: number, { args, named }: Arguments): Value {
  const parameter = parameters[at];
  if (parameter.rest === "positional") return list(args.slice(at));
  if (parameter.rest) return object([...named].filter(([name]) => !parameters.some((one) => nameOf(one) === name)));
  const isNamedOnly = parameters.slice(0, at).some(({ rest }) => rest);
  return named.get(nameOf(parameter)) ?? (isNamedOnly ? undefined : args[at]) ?? NOTHING;
}

/** Follows a function's body and gives what it returns. Without arguments, each parameter is unknown. */
export function activate(closure: Closure, evaluator: Evaluator, stack?: Stack, given?: Arguments): Value {
  const { node, file, self, owner } = closure;
  const returns: Value[] = [];
  const frame: Frame = { evaluator, file, scope: new Scope(closure.scope), stack, returns };
  if (node.isMethod) {
    frame.scope.set(THIS, self ?? supplied());
    if (self && owner?.type === "class") frame.scope.set(SUPER, () => superOf(owner, self, evaluator));
  }
  const outside = { ...frame, scope: closure.scope };
  node.parameters.forEach((parameter, at) => {
    const { target, fallback, type } = parameter;
    const value: Value = given
      ? withFallback(argumentFor(node.parameters, at, given), fallback, frame)
      : supplied(nameOf(parameter) || "<argument>");
    // Reading a type may load the file that declares it, which is wasted on a parameter that is never used.
    if (type && target.kind === "name") frame.scope.set(target.name, () => withType(value, type, outside));
    else store(target, value, frame, "declare");
  });
  if (execute(node.body, frame) === "next") returns.push(NOTHING);
  return withType(oneOf(returns), node.returns, outside);
}
