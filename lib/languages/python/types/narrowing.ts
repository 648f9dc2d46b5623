import type { Flow, Node } from "../syntax/file.ts";
import { argumentsOf, child, lastName, operatorOf, subscriptsOf } from "../syntax/nodes.ts";
import type { Program } from "./program.ts";
import { concrete } from "./generics.ts";
import { classesOf, hasUnknown, type Type, union, type Value } from "./values.ts";

/** What a test checks its subject for. `isTwoWay` says that a failed test rules those types out. */
interface Guard {
  types: Type;
  isTwoWay: boolean;
  isInverted?: boolean;
}

/** The class patterns of a `case`, if it matches nothing else. */
function classesInPattern(pattern: Node): Node[] | undefined {
  const { type, children } = pattern;
  if (type === "class_pattern") return [pattern];
  if (type === "case_pattern" || type === "as_pattern") return children[0] && classesInPattern(children[0]);
  const options = type === "union_pattern" ? children.map(classesInPattern) : [undefined];
  return options.every((option) => option !== undefined) ? options.flat() : undefined;
}

function guardOf(test: Node, program: Program): Guard | undefined {
  const instances = (nodes: Node[]): Type =>
    program.annotations.instancesOf(union(nodes.map((node) => program.typeOf(node))));
  if (test.type === "comparison_operator") {
    const operator = operatorOf(test, test.scope?.file.text ?? "");
    return { types: instances(test.children.slice(1)), isTwoWay: false, isInverted: /not|!=/.test(operator) };
  }
  if (test.type !== "call") {
    const classes = classesInPattern(test);
    const isTwoWay = classes?.every(({ children }) => children.length === 1) ?? false;
    return classes && { types: instances(classes.map(({ children }) => children[0])), isTwoWay };
  }
  const [callee] = test.children;
  const classes = argumentsOf(test).slice(1, 2);
  if (callee.name === "isinstance") return { types: instances(classes), isTwoWay: true };
  if (callee.name === "issubclass") return { types: classesOf(instances(classes)), isTwoWay: true };
  // Finding the callee may parse other files, so the name must look like that of a guard first.
  if (!/^_?(is|has|check|validate)/.test(lastName(callee)?.name ?? "")) return undefined;
  const [value] = program.typeOf(callee);
  const returns = value?.kind === "function" ? child(value.body.node, "return_type") : undefined;
  const form = lastName(returns)?.name;
  const [type] = returns && (form === "TypeGuard" || form === "TypeIs") ? subscriptsOf(returns) : [];
  return type && { types: program.annotations.typeOf(type), isTwoWay: form === "TypeIs" };
}

/** What is left of a type once a test of it has come out one way. */
export function narrow(type: Type, { test, holds }: Flow & { kind: "test" }, program: Program): Type {
  const guard = guardOf(test, program);
  if (!guard) return type;
  const isA = (value: Value, other: Value): boolean =>
    concrete([value]).every((one) => concrete([other]).some((base) => program.classes.isA(one, base)));
  const isSurely = (value: Value): boolean => guard.types.some((wanted) => isA(value, wanted));
  if (holds === (guard.isInverted ?? false)) return guard.isTwoWay ? type.filter((value) => !isSurely(value)) : type;
  const kept = type.filter(isSurely);
  const rest = type.filter((value) => !isSurely(value));
  const isOpen = hasUnknown(concrete(rest)) || hasUnknown(guard.types) || rest.some(({ kind }) => kind === "outside");
  const narrower = guard.types.filter((wanted) => isOpen || rest.some((value) => isA(wanted, value)));
  if (kept.length + narrower.length > 0) return union([kept, narrower, hasUnknown(guard.types) ? rest : []]);
  // It can only be of a class that has both as bases.
  return union([guard.types, rest.length === 1 ? rest : []]);
}
