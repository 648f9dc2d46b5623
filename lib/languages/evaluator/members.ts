import { bind, inherited, recordBaseOf } from "./classes.ts";
import type { Evaluator } from "./evaluator.ts";
import { holds, isClient } from "./relevance.ts";
import { mapOptions, oneOf, optionsOf } from "./options.ts";
import { keyOf } from "./strings.ts";
import { NOTHING, type ObjectValue, UNKNOWN, unknownFrom, type Value } from "./values.ts";

/** The fields that an object is known to have. */
export function entriesOf(value: Value | undefined): [string, Value][] {
  return value?.type === "object" ? value.fields.all() : [];
}

export function memberAt(value: Value, key: Value, evaluator: Evaluator): Value {
  return mapOptions(key, (one) => {
    const name = keyOf(one);
    if (name !== undefined) return memberOf(value, name, evaluator);
    if (holds(value, isClient, 0)) return memberOf(value, "<any>", evaluator);
    // A table of strings gives one of them, whatever the key.
    const fields = value.type === "object" && !value.others ? entriesOf(value).map(([, field]) => field) : [];
    const isTable = fields.length > 0 && fields.every(({ type }) => type === "text");
    return isTable ? oneOf([...fields, unknownFrom([one])]) : unknownFrom([value, one]);
  });
}

export function memberOf(value: Value, key: string, evaluator: Evaluator): Value {
  const { dialect } = evaluator;
  switch (value.type) {
    case "oneOf":
      return mapOptions(value, (option) => memberOf(option, key, evaluator));
    case "object":
      return fieldOf(value, key, evaluator);
    case "class":
      return bind(inherited(value, key, evaluator), value, evaluator) ?? recordBaseOf(value)?.get?.(key) ??
        dialect.method(value, key) ?? UNKNOWN;
    case "module":
      return evaluator.exported(value.file, key) ?? dialect.method(value, key) ?? UNKNOWN;
    case "external":
      return key === "default" ? value : evaluator.external(`${value.name}.${key}`);
    case "native":
      return value.get?.(key) ?? (key === "default" ? value : dialect.method(value, key) ?? UNKNOWN);
    case "list":
      return /^\d+$/.test(key) ? value.items[Number(key)] ?? UNKNOWN : dialect.method(value, key) ?? UNKNOWN;
    case "constant":
      return NOTHING;
    case "unknown": {
      const name = value.name && value.name.length < 200 ? `${value.name}.${key}` : undefined;
      return dialect.method(value, key) ?? (name ? { ...value, name } : value);
    }
    default:
      return (value.type === "function" && value.labels?.get(key)) ||
        (dialect.method(value, key) ?? unknownFrom([value]));
  }
}

function fieldOf(value: ObjectValue, key: string, evaluator: Evaluator): Value {
  const found = value.fields.read(key) ?? (value.class && inherited(value.class, key, evaluator));
  // An instance's flags change as it lives.
  if (value.class && found?.type === "constant" && typeof found.value !== "number") return UNKNOWN;
  if (found && !(found === UNKNOWN && value.class)) return bind(found, value, evaluator) ?? found;
  if (value.base && !found) return memberOf(value.base, key, evaluator);
  if (value.class) return { ...value.others ?? UNKNOWN, name: `${value.class.node.name}.${key}` };
  return evaluator.dialect.method(value, key) ?? value.others ?? NOTHING;
}

export function setMember(target: Value, key: string | undefined, value: Value, evaluator: Evaluator): void {
  const isLabel = (value.type === "list" ? value.items : [value]).every(({ type }) => type === "text");
  for (const one of optionsOf(target)) {
    if (key === undefined) {
      if (one.type === "object") one.others ??= UNKNOWN;
    } else if (one.type === "object") evaluator.journal.write(one.fields, key, value);
    else if (one.type === "class") evaluator.journal.write(one.members, key, value);
    else if (one.type === "native") one.set?.(key, value);
    else if (one.type === "function" && isLabel) one.labels = new Map(one.labels).set(key, value);
    else evaluator.calls.handOver([value]);
  }
}
