import type { Evaluator, Frame } from "./evaluator.ts";
import { object, Scope, Slots } from "./scope.ts";
import { type ClassNode, CONSTRUCTOR, THIS } from "./tree.ts";
import { native, NOTHING, supplied, UNKNOWN } from "./values.ts";
import type { Call, Class, Native, ObjectValue, Value } from "./values.ts";

const MAX_ANCESTORS = 30;

export function makeClass(node: ClassNode, frame: Frame): Class {
  const bases = node.bases.map((base) => frame.evaluator.evaluate(base, frame));
  const { scope, file } = frame;
  const made: Class = { type: "class", node, scope, file, bases, members: new Slots(), tags: [] };
  const inside = { ...frame, scope: new Scope(scope) };
  inside.scope.set(THIS, made);
  for (const [name, written] of node.members) {
    const value = inside.evaluator.evaluate(written, inside);
    if (written.kind === "function" && value.type === "function") value.owner = made;
    // In Python, a later member may be made from an earlier one. The bodies of methods see neither.
    inside.scope.set(name, value);
    made.members.set(name, value);
  }
  for (const [name] of node.members) inside.scope.delete(name);
  frame.evaluator.calls.made(made);
  return made;
}

/** The class and those of the repo above it, nearest first. */
export function lineageOf(type: Class): Class[] {
  const lineage = new Set([type]);
  for (const { bases } of lineage) {
    for (const base of bases) if (base.type === "class" && lineage.size < MAX_ANCESTORS) lineage.add(base);
  }
  return [...lineage];
}

/** The members of the class and of those above it. A subclass's member hides that of its base class. */
export function membersOf(type: Class): Map<string, Value> {
  return new Map(lineageOf(type).toReversed().flatMap(({ members }) => members.all()));
}

function memberAmong(classes: Class[], key: string, evaluator: Evaluator): Value | undefined {
  for (const type of classes) {
    const found = type.members.read(key) ?? evaluator.dialect.detachedMethod?.(type, key, evaluator);
    if (found) return found;
  }
}

export function inherited(type: Class, key: string, evaluator: Evaluator): Value | undefined {
  return memberAmong(lineageOf(type), key, evaluator);
}

/** A method as it is when it is read from `self`. */
export function bind(found: Value | undefined, self: Value, evaluator: Evaluator): Value | undefined {
  if (found?.type !== "function" || !found.node.isMethod || found.self) return found;
  const bound = { ...found, self };
  const site = { file: found.file, line: found.node.line };
  return found.node.isGetter ? evaluator.call(bound, [], { site, depth: 1 }) : bound;
}

function libraryBaseOf(type: Class): Value | undefined {
  return lineageOf(type).flatMap(({ bases }) => bases).find((base) => base.type === "native");
}

export function recordBaseOf(type: Class): Native | undefined {
  const base = libraryBaseOf(type);
  return base?.type === "native" && base.isRecord ? base : undefined;
}

/** Runs the first constructor among the classes, or else that of the library's class below them. */
export function initialise(instance: ObjectValue, classes: Class[], call: Call): Value {
  const own = bind(memberAmong(classes, CONSTRUCTOR, call.evaluator), instance, call.evaluator);
  const base = instance.class && libraryBaseOf(instance.class);
  if (own) call.evaluator.calls.call(own, call);
  else if (base) instance.base = call.evaluator.calls.call(base, call);
  else {
    // A data class takes its fields, in order or by name.
    const names = classes.toReversed().flatMap(({ node }) =>
      node.fields.filter(([, { kind }]) => kind === "typed" || kind === "unknown")
    );
    names.slice(0, call.args.length).forEach(([name], at) => instance.fields.set(name, call.args[at]));
    for (const [name, value] of call.named) instance.fields.set(name, value);
  }
  return NOTHING;
}

/** What `super` is in a method of `owner`. */
export function superOf(owner: Class, self: Value, evaluator: Evaluator): Value {
  const lineage = lineageOf(self.type === "object" && self.class || owner);
  const above = lineage.slice(lineage.indexOf(owner) + 1);
  const instance = self.type === "object" ? self : undefined;
  const construct = native((call) => instance ? initialise(instance, above, call) : UNKNOWN);
  const member = (key: string): Value =>
    bind(memberAmong(above, key, evaluator), self, evaluator) ?? evaluator.member(instance?.base, key);
  return { type: "native", get: (key) => key === CONSTRUCTOR ? construct : member(key) };
}

/** An instance whose constructor has not run. Its fields are worked out when they are read. */
function blank(type: Class, evaluator: Evaluator): ObjectValue {
  const instance: ObjectValue = { ...object(), class: type };
  for (const ancestor of lineageOf(type).toReversed()) {
    const frame: Frame = { evaluator, file: ancestor.file, scope: new Scope(ancestor.scope) };
    frame.scope.set(THIS, instance);
    for (const [name, value] of ancestor.node.fields) {
      instance.fields.set(name, () => frame.evaluator.evaluate(value, frame));
    }
  }
  return instance;
}

export function construct(type: Class, call: Call): Value {
  const instance = blank(type, call.evaluator);
  initialise(instance, lineageOf(type), call);
  return instance;
}

/** A value made by listing its fields, as Go does. */
export function structOf(type: Value, given: ObjectValue, { evaluator, file }: Frame): Value {
  if (type.type === "native" && type.call) return evaluator.call(type, [given], { site: { file, line: 0 }, depth: 1 });
  if (type.type !== "class") return { ...given, others: UNKNOWN };
  const instance = blank(type, evaluator);
  for (const [key, value] of given.fields.all()) {
    const name = /^\d+$/.test(key) ? type.node.fields[Number(key)]?.[0] ?? key : key;
    // The fields of an embedded struct are the outer one's too.
    const isEmbedded = value.type === "object" && value.class?.node.name === name && type.bases.includes(value.class);
    for (const [inner, field] of isEmbedded ? value.fields : []) {
      if (!given.fields.has(inner)) instance.fields.set(inner, field);
    }
    if (value.type === "native" && value.model && libraryBaseOf(type)) instance.base ??= value;
    instance.fields.set(name, value);
  }
  return instance;
}

const someInstances = new WeakMap<Class, ObjectValue>();

/** An instance of which only the type is known, if that tells anything. */
export function someInstance(type: Value, evaluator: Evaluator): Value | undefined {
  if (type.type !== "class") return type.type === "native" ? type.instance?.() : undefined;
  const known = someInstances.get(type);
  if (known) return known;
  const instance = blank(type, evaluator);
  instance.others = supplied();
  someInstances.set(type, instance);
  const own = inherited(type, CONSTRUCTOR, evaluator);
  if (own?.type === "function") evaluator.calls.constructUnasked({ ...own, self: instance });
  const base = libraryBaseOf(type);
  instance.base ??= base && someInstance(base, evaluator);
  return instance;
}
