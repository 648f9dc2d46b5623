import { activate } from "./activation.ts";
import { construct, someInstance } from "./classes.ts";
import type { Evaluator } from "./evaluator.ts";
import { entriesOf } from "./members.ts";
import {
  callbacksIn,
  holds,
  isClient,
  isInherited,
  isModel,
  isWorthFollowing,
  isWorthRedoing,
  mayBeHttp,
  type Summary,
  suppliesOnly,
  supplyOf,
} from "./relevance.ts";
import { CONSTRUCTOR, type FunctionNode } from "./tree.ts";
import { mapOptions } from "./options.ts";
import { argumentsOf, type Call, type Class, type Closure, UNKNOWN, unknownFrom, type Value } from "./values.ts";

/** The steps that one function, or the top of one file, may take with all that it calls. */
const MAX_STEPS = 300_000;
const MAX_CALL_DEPTH = 16;
/** How often a function that is handed a router may call itself, as one that walks a tree of routes does. */
const MAX_RECURSION = 3;
/** How many calls in a row are followed into plain code. It may build a path, and a path is seldom built deeper down. */
const MAX_PLAIN_DEPTH = 3;
/** How many functions and files may be open at once. It keeps the evaluator within its own stack. */
const MAX_NESTING = 90;

/** The reading of one function for its own sake, or of the top of one file. */
interface Run extends Pick<Summary, "needsArguments" | "hasEffects" | "callsSupplied"> {
  /** The functions that it made or handed over, which are read when it ends. */
  waiting: Set<Closure | Class>;
  isTop: boolean;
}

const NOTHING_FOUND = { needsArguments: false, hasEffects: false, callsSupplied: false };

/**
 * Decides which calls are followed. In a survey each function is first read once with unknown arguments, and a call is
 * followed only if that was cheap or showed that the arguments matter. So the work grows with the code's size.
 */
export class Calls {
  steps = 0;
  isSurveying = false;
  /** Whether a file is plain code: nothing that it imports, by any chain, can make a request or use a service. */
  isPlain: (file: string) => boolean = () => false;
  /** The files in which a limit was reached. */
  readonly cutShort = new Set<string>();
  readonly #summaries = new Map<FunctionNode, Summary>();
  readonly #active: FunctionNode[] = [];
  /** What the top of each file made, until the file is surveyed. */
  readonly #unread = new Map<string, Run["waiting"]>();
  /** The methods of objects that were handed a client or a router, to be read again with that. */
  readonly #supplied = new Map<FunctionNode, { method: Closure; supplies: Set<string> }>();
  readonly #givenClient = new Set<FunctionNode>();
  readonly #handedOver = new WeakSet<Closure>();
  #run: Run = { ...NOTHING_FOUND, waiting: new Set(), isTop: true };
  #nesting = 0;
  #plainDepth = 0;

  constructor(private readonly evaluator: Evaluator) {}

  /** Reads every function of the files, so that each call of a library is met. */
  survey(files: string[]): void {
    this.isSurveying = true;
    for (const file of files) this.evaluator.module(file);
    for (const file of files) {
      const { scope, program } = this.evaluator.modules.get(file) ?? {};
      this.#apart(file, false, () => {
        for (const node of program?.body ?? []) {
          const isOwn = node.kind === "declare" && node.value.kind !== "import" && node.value.kind !== "member";
          if (isOwn && node.target.kind === "name") scope?.read(node.target.name);
        }
        for (const made of this.#unread.get(file) ?? []) this.#run.waiting.add(made);
        this.#unread.delete(file);
        this.#readWaiting();
      });
    }
  }

  /** Ends a survey. The methods of what was handed a client or a router are read once more, with that. */
  readSupplied(): void {
    for (const { method, supplies } of this.#supplied.values()) {
      // One that is handed different things makes different requests, which count at its callers.
      if (supplies.size === 1 && this.summaryOf(method).callsSupplied) this.#readAlone(method);
    }
  }

  /** Tells of a request or a route. If a caller may know more of it, the calls that lead here are followed. */
  noteEffect(needsArguments: boolean): void {
    this.#run.hasEffects = true;
    this.#run.needsArguments ||= needsArguments;
  }

  mayGoOn(file: string): boolean {
    if (this.steps++ > MAX_STEPS) this.cutShort.add(file);
    return this.steps <= MAX_STEPS;
  }

  mayNest(file: string): boolean {
    if (this.#nesting >= MAX_NESTING) this.cutShort.add(file);
    return this.#nesting < MAX_NESTING;
  }

  atTopOf(file: string, work: () => void): void {
    const plainDepth = this.#plainDepth;
    this.#plainDepth = 0;
    this.#unread.set(file, this.#apart(file, true, work).waiting);
    this.#plainDepth = plainDepth;
  }

  /** Evaluates something that no code asks for, within the same limits. */
  bounded(file: string, work: () => Value): Value {
    let value: Value = UNKNOWN;
    this.#apart(file, false, () => {
      value = work();
    });
    return value;
  }

  /** Has a new function or class read for its own sake, when the run or the survey of its file ends. */
  made(made: Closure | Class): void {
    const isAtTop = !made.scope.outer || (made.type === "function" && !made.stack && !this.#active.length);
    if (!this.isSurveying || (made.type === "function" && made.stack)) return;
    (isAtTop && !this.#run.isTop && this.#unread.get(made.file) || this.#run.waiting).add(made);
  }

  /** Code that we cannot see has been given the values, and may call the functions among them. */
  handOver(values: Value[]): void {
    for (const value of this.isSurveying ? values : []) {
      for (const callback of callbacksIn(value)) if (callback.stack) this.#run.waiting.add(callback);
    }
  }

  /** Runs a constructor with unknown arguments, for an instance of which only the type is known. */
  constructUnasked(constructor: Closure): void {
    if (!this.mayNest(constructor.file)) return;
    this.#apart(constructor.file, false, () => {
      this.#within(constructor, () => activate(constructor, this.evaluator));
      this.#readWaiting();
    });
  }

  call(callee: Value, call: Call): Value {
    if (callee.type === "oneOf") return mapOptions(callee, (option) => this.call(option, call));
    if (callee.type === "function") return this.#noteSupplies(this.#follow(callee, call), call);
    if (callee.type === "class") return this.#noteSupplies(construct(callee, call), call);
    if (callee.type === "object" && callee.base) return this.call(callee.base, call);
    if (callee.type === "native" && callee.call) return this.mayGoOn(call.site.file) ? callee.call(call) : UNKNOWN;
    this.handOver(argumentsOf(call));
    this.#run.callsSupplied ||= mayBeHttp(callee, call);
    if (callee.type !== "external") return unknownFrom([callee, ...call.args]);
    const [first] = call.args;
    if (first?.type === "native" && first.isWrappable) return first;
    const result = this.evaluator.external(`${callee.name}()`);
    return result.type === "external" ? { ...result, args: call.args } : result;
  }

  #follow(closure: Closure, call: Call): Value {
    const { node } = closure;
    const given = argumentsOf(call);
    const isGivenModel = given.some((value) => holds(value, isModel, 2));
    if (this.#plainDepth >= MAX_PLAIN_DEPTH && !isGivenModel && this.isPlain(closure.file)) {
      this.handOver(given);
      return unknownFrom(given);
    }
    const summary = this.isSurveying ? this.summaryOf(closure) : undefined;
    // A parameter without a type is known to be a client only from a call.
    const isFirstGivenClient = !this.#givenClient.has(node) && given.some((value) => holds(value, isClient, 1));
    if (isFirstGivenClient) this.#givenClient.add(node);
    const isNeeded = !summary || isGivenModel || isFirstGivenClient || isWorthFollowing(closure, summary);
    const isTooDeep = call.depth > MAX_CALL_DEPTH ||
      this.#active.filter((active) => active === node).length > (isGivenModel ? MAX_RECURSION : 0);
    if (isTooDeep || !isNeeded) {
      this.handOver(given);
      return summary?.closure.scope === closure.scope && !isInherited(closure) ? summary.result : unknownFrom(given);
    }
    if (!this.mayGoOn(call.site.file) || !this.mayNest(call.site.file)) return UNKNOWN;
    return this.#within(closure, () => activate(closure, this.evaluator, call, call));
  }

  #noteSupplies(made: Value, call: Call): Value {
    if (!this.isSurveying || made.type !== "object" || !suppliesOnly(argumentsOf(call))) return made;
    const own = made.class?.members.all() ?? entriesOf(made).filter(([, one]) => one.type === "function" && one.stack);
    for (const [, method] of own) {
      if (method.type !== "function" || method.node.name === CONSTRUCTOR) continue;
      const first = { method: { ...method, self: made }, supplies: new Set<string>() };
      this.#supplied.getOrInsert(method.node, first).supplies.add(supplyOf(call.args));
    }
    return made;
  }

  #within({ node, file }: Closure, work: () => Value): Value {
    const plainDepth = this.#plainDepth;
    this.#plainDepth = this.isPlain(file) ? plainDepth + 1 : 0;
    this.#active.push(node);
    this.#nesting++;
    try {
      return work();
    } finally {
      this.#nesting--;
      this.#active.pop();
      this.#plainDepth = plainDepth;
    }
  }

  summaryOf(closure: Closure): Summary {
    const { node, owner, file } = closure;
    const known = this.#summaries.get(node);
    if (known) return known;
    // A function that calls itself finds this.
    const summary: Summary = { closure, result: UNKNOWN, steps: Infinity, ...NOTHING_FOUND };
    if (!this.mayNest(file)) return summary;
    this.#summaries.set(node, summary);
    const self = owner?.type === "class" ? someInstance(owner, this.evaluator) : owner;
    return Object.assign(summary, this.#readAlone({ ...closure, self }));
  }

  /** Reads a function as if nothing were known of its callers. */
  #readAlone(closure: Closure): Omit<Summary, "closure"> {
    const { journal } = this.evaluator;
    let [result, steps]: [Value, number] = [UNKNOWN, Infinity];
    const { needsArguments, hasEffects, callsSupplied } = this.#apart(closure.file, false, () => {
      journal.keepFirstValues(journal.attempt(() => {
        result = this.#within(closure, () => activate(closure, this.evaluator));
        this.#readWaiting();
      }));
      steps = this.steps;
    });
    return { result, steps, hasEffects, callsSupplied, needsArguments: needsArguments || isWorthRedoing(result) };
  }

  #readWaiting(): void {
    for (const made of this.#run.waiting) {
      if (made.type === "class") {
        // Its fields may hold functions, which are made when they are read.
        const instance = someInstance(made, this.evaluator);
        const hasCode = ([, { kind }]: Class["node"]["fields"][number]): boolean => kind !== "typed";
        for (const [name] of made.node.fields.filter(hasCode)) this.evaluator.member(instance, name);
      } else if (!made.stack) {
        const { needsArguments, hasEffects, callsSupplied } = this.summaryOf(made);
        this.#run.callsSupplied ||= callsSupplied;
        if (hasEffects) this.noteEffect(needsArguments);
      } else if (!this.#handedOver.has(made) && this.#mayHaveEffects(made) && this.mayGoOn(made.file)) {
        this.#handedOver.add(made);
        this.evaluator.journal.attempt(() => this.#within(made, () => activate(made, this.evaluator, made.stack)));
      }
    }
  }

  #mayHaveEffects(closure: Closure): boolean {
    const { hasEffects, callsSupplied } = this.summaryOf(closure);
    return hasEffects || callsSupplied;
  }

  /** Does work that has nothing to do with the calls under way, with a budget of its own. */
  #apart(file: string, isTop: boolean, work: () => void): Run {
    const [outer, steps, active] = [this.#run, this.steps, this.#active.splice(0)];
    const run: Run = { ...NOTHING_FOUND, waiting: new Set(), isTop };
    this.#run = run;
    this.steps = 0;
    this.#nesting++;
    try {
      this.evaluator.journal.forGood(work);
    } catch (error) {
      // Code can nest deeper than the stack allows.
      if (!(error instanceof RangeError)) throw error;
      this.cutShort.add(file);
    } finally {
      this.#nesting--;
      this.#run = outer;
      this.steps = steps;
      this.#active.splice(0, Infinity, ...active);
    }
    return run;
  }
}
