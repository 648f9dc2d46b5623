/** How many questions the call stack holds at once. Each takes a few dozen frames. */
const MOST_ON_STACK = 120;
/** A chain of questions may outgrow the stack this many times, which allows some 30,000 of them. */
const MOST_RESTARTS = 500;

interface Question {
  ask(): unknown;
  /** Each forgets an answer that used this question's before it was finished. */
  provisional: (() => void)[];
}

/** Unwinds the call stack, so that a question far down a chain can be answered first. */
class Postponed {
  constructor(readonly question: Question) {}
}

/** What is being worked out at the moment, and the tables that hold what has been. */
export class Inference {
  /** The unfinished questions, outermost first. */
  readonly open: Question[] = [];
  /** The place in `open` of the outermost question whose unfinished answer the current one has used. */
  dependsOn = Infinity;
  /** The place in `open` of the question that starts again when the stack is full. */
  base = 0;
  readonly #tables: Map<unknown, unknown>[] = [];

  /** A map for what was worked out from trees, which `forget` empties. */
  table<Key, Value>(): Map<Key, Value> {
    const table = new Map<Key, Value>();
    this.#tables.push(table);
    return table;
  }

  forget(): void {
    for (const table of this.#tables) table.clear();
  }

  /** Does the work of the base question. */
  restarting<Answer>(work: () => Answer): Answer {
    for (const { base } = this;;) {
      try {
        return work();
      } catch (thrown) {
        if (!(thrown instanceof Postponed)) throw thrown;
        this.base = base + 1;
        thrown.question.ask();
      } finally {
        this.base = base;
      }
    }
  }
}

/**
 * Remembers the answers to questions that may lead back to themselves. An answer that used an unfinished one is kept
 * only until that is finished, so no answer depends on the order of the questions.
 */
export class Memo<Key, Answer> {
  readonly #answers: Map<Key, { answer: Answer; dependsOn: number }>;

  /** `circular` is what a question gets that asks for its own answer, and `tooDeep` one that is nested past the limit. */
  constructor(
    private readonly inference: Inference,
    private readonly circular: Answer,
    private readonly tooDeep: Answer = circular,
  ) {
    this.#answers = inference.table();
  }

  get(key: Key, compute: () => Answer): Answer {
    const { inference, inference: { open, base, dependsOn: outer } } = this;
    const known = this.#answers.get(key);
    if (known) {
      inference.dependsOn = Math.min(outer, known.dependsOn);
      return known.answer;
    }
    const depth = open.length;
    if (depth - base > MOST_ON_STACK) {
      if (base >= MOST_RESTARTS) return this.tooDeep;
      // One from the middle leaves room for all that it asks in turn.
      throw new Postponed(open[depth - MOST_ON_STACK / 2]);
    }
    const entry = { answer: this.circular, dependsOn: depth };
    const question: Question = { ask: () => this.get(key, compute), provisional: [] };
    const forgetProvisional = (): void => question.provisional.forEach((forget) => forget());
    this.#answers.set(key, entry);
    open.push(question);
    inference.dependsOn = Infinity;
    try {
      entry.answer = depth === base ? inference.restarting(compute) : compute();
      return entry.answer;
    } catch (thrown) {
      this.#answers.delete(key);
      inference.dependsOn = Infinity;
      throw thrown;
    } finally {
      open.pop();
      entry.dependsOn = inference.dependsOn < depth ? inference.dependsOn : Infinity;
      if (entry.dependsOn === Infinity) forgetProvisional();
      else open[depth - 1].provisional.push(forgetProvisional, () => this.#answers.delete(key));
      inference.dependsOn = Math.min(outer, entry.dependsOn);
    }
  }
}
