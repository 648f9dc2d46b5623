import type { Node, Parameter, Scope } from "../syntax/file.ts";
import { argumentsOf } from "../syntax/nodes.ts";
import { count } from "../../../text/words.ts";
import type { Type } from "./values.ts";

/** Its type is worked out only if the result of the call depends on it. */
export interface Argument {
  name?: string;
  /** Set for `*items` and `**named`, which may fill any parameter. */
  isSpread?: boolean;
  type(): Type;
}

export function argumentsIn(call: Node, typeOf: (node: Node) => Type): Argument[] {
  return argumentsOf(call).map((node) => {
    const [first, value = node] = node.children;
    if (node.type === "keyword_argument") return { name: first.name, type: () => typeOf(value) };
    return { isSpread: node.type.endsWith("_splat"), type: () => typeOf(node) };
  });
}

/** The overloads of a function, or else the function alone. */
export function signaturesOf(body: Scope): Scope[] {
  const namesakes = body.binding?.scope.bindings.get(body.binding.name) ?? [];
  const overloads = namesakes.flatMap((one) =>
    one.kind === "function" && one.body.decorators.includes("overload") ? [one.body] : []
  );
  return overloads.length > 0 ? overloads : [body];
}

/** Which parameter gets each argument, and why Python would refuse the call, if it would. */
export function matchArguments(
  parameters: Parameter[],
  args: Argument[],
): { pairs: [Parameter, Argument][]; fault?: string } {
  const positional = parameters.filter(({ passing }) => passing === "position" || passing === "either");
  const collector = (star: string): Parameter | undefined => parameters.find(({ passing }) => passing === star);
  const pairs: [Parameter, Argument][] = [];
  const filled = new Set<Parameter>();
  let [position, isSpread] = [0, false];
  let fault: string | undefined;
  for (const argument of args) {
    const { name } = argument;
    isSpread ||= argument.isSpread === true;
    if (argument.isSpread || (isSpread && !name)) continue;
    const own = name
      ? parameters.find((one) => one.name === name && (one.passing === "either" || one.passing === "keyword"))
      : positional[position++];
    const parameter = own ?? collector(name ? "**" : "*");
    if (parameter) pairs.push([parameter, argument]);
    else if (name) fault ??= `has no parameter "${name}"`;
    else fault ??= `takes at most ${count(positional.length, "positional argument")}`;
    if (own && filled.has(own)) fault ??= `gets "${name}" twice`;
    if (own) filled.add(own);
  }
  const missing = parameters.find((one) => !one.fallback && !one.passing.includes("*") && !filled.has(one));
  if (missing && !isSpread) fault ??= `needs the argument "${missing.name}"`;
  return { pairs, fault };
}
