import type { Frame } from "./evaluator.ts";
import { entriesOf, memberAt, setMember } from "./members.ts";
import { object } from "./scope.ts";
import type { Expression, Target } from "./tree.ts";
import { mapOptions } from "./options.ts";
import { keyOf } from "./strings.ts";
import { list, unknownFrom, type Value } from "./values.ts";

/** A default stands in for a value that is missing, and for a setting, which is taken to be unset. */
export function withFallback(value: Value, fallback: Expression | undefined, frame: Frame): Value {
  if (!fallback) return value;
  return mapOptions(value, (one) => {
    const isMissing = one.type === "constant"
      ? one.value === undefined
      : one.type === "unknown" && one.source === "setting";
    return isMissing ? frame.evaluator.evaluate(fallback, frame) : one;
  });
}

export function store(target: Target, value: Value, frame: Frame, how: "declare" | "assign"): void {
  const { evaluator, scope } = frame;
  if (target.kind === "name") {
    evaluator.journal.write(how === "assign" && scope.holderOf(target.name) || scope, target.name, value);
  } else if (target.kind === "member") {
    setMember(evaluator.evaluate(target.object, frame), keyOf(evaluator.evaluate(target.key, frame)), value, evaluator);
  } else if (target.kind === "pattern") {
    const keys = target.parts.map(({ key }) => evaluator.evaluate(key, frame));
    target.parts.forEach((part, at) => {
      store(part.target, withFallback(memberAt(value, keys[at], evaluator), part.fallback, frame), frame, how);
    });
    if (target.rest) store(target.rest, mapOptions(value, (one) => restOf(one, keys.map(keyOf))), frame, how);
  }
}

function restOf(value: Value, taken: (string | undefined)[]): Value {
  if (value.type === "list") return list(value.items.slice(taken.length));
  if (value.type !== "object") return unknownFrom([value]);
  return { ...object(entriesOf(value).filter(([key]) => !taken.includes(key))), others: value.others };
}
