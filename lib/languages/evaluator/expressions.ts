import { makeClass, someInstance, structOf } from "./classes.ts";
import type { Frame } from "./evaluator.ts";
import { entriesOf, memberAt } from "./members.ts";
import { object } from "./scope.ts";
import { store } from "./targets.ts";
import type { CallNode, Entry, Expression, FunctionNode } from "./tree.ts";
import { areEqual, concat, isTruthy, oneOf, optionsOf } from "./options.ts";
import { keyOf, text } from "./strings.ts";
import { isNothing, isVague, list, MAX_ITEMS, truth, UNKNOWN, unknownFrom } from "./values.ts";
import type { Call, Class, Closure, ObjectValue, Value } from "./values.ts";

const NO_NAMED: ReadonlyMap<string, Value> = new Map();

export function evaluate(node: Expression, frame: Frame): Value {
  const { evaluator } = frame;
  evaluator.calls.steps++;
  switch (node.kind) {
    case "constant":
      return typeof node.value === "string" ? text(node.value) : { type: "constant", value: node.value };
    case "regex":
      return { type: "regex", source: node.source, flags: node.flags };
    case "name":
      return lookUp(node.name, frame);
    case "template":
      return concat(node.parts.map((part) => evaluate(part, frame)));
    case "member":
      return memberAt(evaluate(node.object, frame), evaluate(node.key, frame), evaluator);
    case "call":
      return evaluateCall(node, frame);
    case "list":
      return list(evaluateItems(node.items, frame));
    case "spread":
      return evaluate(node.of, frame);
    case "object": {
      const made = evaluateEntries(node.entries, frame);
      return node.type ? structOf(evaluate(node.type, frame), made, frame) : made;
    }
    case "function":
      return decorate(makeClosure(node, frame), frame);
    case "class":
      return decorate(makeClass(node, frame), frame);
    case "operator":
      return operate(node, frame);
    case "not": {
      const holds = isTruthy(evaluate(node.of, frame));
      return truth(holds === undefined ? undefined : !holds);
    }
    case "choice": {
      const holds = isTruthy(evaluate(node.test, frame));
      const taken = holds === undefined ? [node.then, node.otherwise] : [holds ? node.then : node.otherwise];
      return oneOf(taken.map((branch) => evaluate(branch, frame)));
    }
    case "import":
      return evaluator.dialect.import(node.specifier, frame.file, evaluator);
    case "assign": {
      const value = evaluate(node.value, frame);
      store(node.target, value, frame, "assign");
      return value;
    }
    case "typed":
      return withType(evaluate(node.value, frame), node.type, frame);
    case "unknown": {
      const parts = node.parts.filter((part) => !isUnread(part, frame)).map((part) => evaluate(part, frame));
      evaluator.calls.handOver(parts);
      return unknownFrom(parts);
    }
  }
}

/** The value or, where nothing is known of it, what its declared type tells. */
export function withType(value: Value, type: Expression | undefined, frame: Frame): Value {
  if (!type || !isVague(value)) return value;
  return someInstance(evaluate(type, frame), frame.evaluator) ?? value;
}

/** A name that nothing has needed yet. Reading it may load a file. */
function isUnread(node: Expression, { scope }: Frame): boolean {
  return node.kind === "name" && typeof scope.holderOf(node.name)?.get(node.name) === "function";
}

function lookUp(name: string, { scope, file, evaluator, returns }: Frame): Value {
  const holder = scope.holderOf(name);
  const value = holder?.read(name);
  if (!value) {
    const module = evaluator.modules.get(file);
    const starred = module && !module.program.exports ? evaluator.starred(module, name) : undefined;
    return starred ?? evaluator.dialect.global(name, file, evaluator);
  }
  // By the time a function runs, another may have set a flag at the top of the file.
  const mayBeStale = returns && !holder?.outer && value.type === "constant" && typeof value.value !== "number";
  if (mayBeStale || value === UNKNOWN) return holder?.outer ? UNKNOWN : { type: "unknown", name: `${file}#${name}` };
  return value;
}

function makeClosure(node: FunctionNode, { scope, file, stack, evaluator }: Frame): Closure {
  const closure: Closure = { type: "function", node, scope, file, stack, tags: [] };
  evaluator.calls.made(closure);
  return closure;
}

/** A decorator sees what it decorates, and is taken to leave it what it was. */
function decorate(made: Closure | Class, frame: Frame): Value {
  for (const decorator of made.node.decorators?.toReversed() ?? []) {
    const site = { file: frame.file, line: decorator.kind === "call" ? decorator.line : made.node.line };
    const from = { site, outer: frame.stack, depth: (frame.stack?.depth ?? 0) + 1 };
    frame.evaluator.call(evaluate(decorator, frame), [made], from);
  }
  return made;
}

function evaluateItems(nodes: Expression[], frame: Frame): Value[] {
  const items: Value[] = [];
  for (const node of nodes) {
    const value = evaluate(node, frame);
    if (node.kind !== "spread") items.push(value);
    for (const one of node.kind === "spread" ? optionsOf(value) : []) {
      items.push(...one.type === "list" && items.length < MAX_ITEMS ? one.items : [unknownFrom([one])]);
    }
  }
  return items;
}

/** Copies the fields of a value into an object, as a spread does. */
export function spreadInto(made: ObjectValue, value: Value): void {
  const options = optionsOf(value);
  for (const one of options) {
    if (one.type === "object" && one.others) made.others = one.others;
    if (isVague(one)) made.others = unknownFrom([one]);
  }
  for (const [key, found] of Map.groupBy(options.flatMap(entriesOf), ([key]) => key)) {
    const kept = found.length < options.length ? made.fields.read(key) : undefined;
    made.fields.set(key, oneOf([...kept ? [kept] : [], ...found.map(([, field]) => field)]));
  }
}

function evaluateEntries(entries: Entry[], frame: Frame): ObjectValue {
  const made = object();
  for (const entry of entries) {
    const key = entry.key && keyOf(evaluate(entry.key, frame));
    const value = evaluate(entry.value, frame);
    if (value.type === "function" && entry.value.kind === "function") value.owner = made;
    // A global object, such as `window.config`, may replace any string that came before it.
    const overrides = !entry.key && value.type === "external" && !value.name.startsWith("import:") && !value.args;
    for (const [name, field] of overrides ? made.fields.all() : []) {
      if (field.type === "text") made.fields.set(name, oneOf([field, frame.evaluator.member(value, name)]));
    }
    if (!entry.key) spreadInto(made, value);
    else if (key === undefined) made.others = UNKNOWN;
    else made.fields.set(key, value);
  }
  return made;
}

function evaluateCall(node: CallNode, frame: Frame): Value {
  const { evaluator, file, stack } = frame;
  const callee = evaluate(node.callee, frame);
  const call: Call = {
    site: { file, line: node.line },
    args: evaluateItems(node.args, frame),
    named: node.named ? new Map(evaluateEntries(node.named, frame).fields.all()) : NO_NAMED,
    outer: stack,
    depth: (stack?.depth ?? 0) + 1,
    evaluator,
  };
  const key = isVague(callee) && node.callee.kind === "member" ? node.callee.key : undefined;
  if (key?.kind === "constant") evaluator.onUnseenMethod?.(String(key.value), callee, call);
  return evaluator.calls.call(callee, call);
}

function add(left: Value, right: Value): Value {
  const sides = [left, right].map(optionsOf);
  if (sides.flat().some(({ type }) => type === "list")) {
    return list(sides.flatMap((side) => [...new Set(side.flatMap((one) => one.type === "list" ? one.items : [one]))]));
  }
  return sides.flat().some(({ type }) => type === "text") ? concat([left, right]) : unknownFrom([left, right]);
}

function operate({ operator, left, right }: Extract<Expression, { kind: "operator" }>, frame: Frame): Value {
  const first = evaluate(left, frame);
  if (operator === "+") return add(first, evaluate(right, frame));
  if (operator === "==") return truth(areEqual(first, evaluate(right, frame)));
  const kept: Value[] = [];
  let needsRight = false;
  for (const option of optionsOf(first)) {
    const holds = operator !== "??" ? isTruthy(option) : isVague(option) ? undefined : !isNothing(option);
    const decides = holds === undefined ? undefined : holds === (operator !== "&&");
    const isUnset = operator !== "&&" && option.type === "unknown" && option.source === "setting";
    if (decides !== false && !isUnset) kept.push(option);
    needsRight ||= decides !== true;
  }
  return oneOf(needsRight ? [...kept, evaluate(right, frame)] : kept);
}
