import { callable, classesOf, instance, mapType, type Solution, type Type, UNKNOWN, type Variable } from "./values.ts";

/** The key of the type variable that is the type of `self`. */
export const SELF = "Self";

/** Each type variable replaced by its bound, which is all that can be done with it. */
export function concrete(type: Type): Type {
  return mapType(type, (value) => {
    const inner = value.kind === "class" ? value.of : value;
    if (inner.kind !== "variable") return [value];
    const bound = mapType(inner.bound(), (one) => one.kind === "variable" ? UNKNOWN : [one]);
    return value.kind === "class" ? classesOf(bound) : bound;
  });
}

/** Replaces the type variables that `solve` knows. */
export function substitute(type: Type, solve: (variable: Variable) => Type | undefined): Type {
  const again = (inner: Type): Type => substitute(inner, solve);
  return mapType(type, (value) => {
    switch (value.kind) {
      case "variable":
        return solve(value) ?? [value];
      case "class":
        return classesOf(again([value.of]));
      case "callable":
        return [callable(again(value.returns))];
      case "instance":
        if (value.args.length === 0) return [value];
        return [instance(value.of, value.args.map(again), { exact: value.exact, items: value.items?.map(again) })];
      default:
        return [value];
    }
  });
}

export function apply(type: Type, solution: Solution): Type {
  return solution.size === 0 ? type : substitute(type, ({ key }) => solution.get(key));
}

/** The type variables in some types, in the order that they appear. */
export function variablesIn(types: Type[]): Variable[] {
  const found = new Map<string, Variable>();
  for (const type of types) substitute(type, (one) => [found.getOrInsert(one.key, one)]);
  return [...found.values()];
}
