import type { Frame } from "./evaluator.ts";
import { evaluate } from "./expressions.ts";
import { Scope } from "./scope.ts";
import { store } from "./targets.ts";
import type { Statement } from "./tree.ts";
import { isTruthy, optionsOf } from "./options.ts";
import { text } from "./strings.ts";
import { unknownFrom, type Value } from "./values.ts";

/** Whether what follows some statements runs, or the loop's next turn, or neither. */
type Outcome = "next" | "skip" | "return" | "throw";

export function execute(statements: Statement[], frame: Frame): Outcome {
  for (const statement of statements) {
    const outcome = step(statement, frame);
    if (outcome !== "next") return outcome;
  }
  return "next";
}

function declares({ kind }: Statement): boolean {
  return kind === "declare" || kind === "each";
}

function step(node: Statement, frame: Frame): Outcome {
  switch (node.kind) {
    case "declare":
      if (node.isLazy && node.target.kind === "name") {
        frame.scope.set(node.target.name, () => frame.evaluator.journal.forGood(() => evaluate(node.value, frame)));
      } else store(node.target, evaluate(node.value, frame), frame, "declare");
      return "next";
    case "return": {
      const value = evaluate(node.value, frame);
      frame.returns?.push(value);
      return "return";
    }
    case "throw":
    case "skip":
      return node.kind;
    case "if":
      return branch(node, frame);
    case "each":
      loop(node, frame);
      return "next";
    case "block":
      return execute(node.body, node.body.some(declares) ? { ...frame, scope: new Scope(frame.scope) } : frame);
    default:
      evaluate(node, frame);
      return "next";
  }
}

function branch({ test, then, otherwise }: Extract<Statement, { kind: "if" }>, frame: Frame): Outcome {
  const holds = isTruthy(evaluate(test, frame));
  const { journal, calls } = frame.evaluator;
  // A function that is read for its own sake is read whole: the state that it tests may differ when it runs.
  if (holds !== undefined && !(calls.isSurveying && frame.returns && !frame.stack)) {
    const outcome = execute(holds ? then : otherwise, frame);
    return outcome === "throw" ? "next" : outcome;
  }
  const outcomes: Outcome[] = [];
  const changes = [then, otherwise].map((body) => journal.attempt(() => outcomes.push(execute(body, frame))));
  journal.merge(changes.filter((_, at) => outcomes[at] === "next"));
  return (["next", "skip", "return"] as const).find((outcome) => outcomes.includes(outcome)) ?? "throw";
}

/** What a loop over the value goes through. One unknown item stands for any number. */
export function turnsOf(value: Value): Value[] {
  return optionsOf(value).flatMap((one): Value[] => {
    if (one.type === "list") return one.items;
    return one.type === "object" && !one.class ? [...one.fields.keys()].map(text) : [unknownFrom([one])];
  });
}

function loop({ target, of, body }: Extract<Statement, { kind: "each" }>, frame: Frame): void {
  const { journal, calls } = frame.evaluator;
  const collection = evaluate(of, frame);
  const turn = (item: Value): void => {
    store(target, item, frame, "declare");
    execute(body, frame);
  };
  const items = turnsOf(collection);
  if (items.length === 0 || items.every(({ type }) => type === "unknown")) {
    journal.merge([journal.attempt(() => turn(unknownFrom(items))), new Map()]);
  } else for (const item of items) if (calls.mayGoOn(frame.file)) turn(item);
}
