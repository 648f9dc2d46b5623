import type { Program } from "./program.ts";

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

/** Gives the answer that is remembered for a key, or else computes it. */
type Memo<Key, Answer> = (key: Key, compute: () => Answer) => Answer;

/** Remembers what has been worked out, and knows what is being worked out at the moment. */
export class Inference {
  readonly #tables: Map<unknown, unknown>[] = [];
  /** The unfinished questions, outermost first. */
  readonly #open: Question[] = [];
  /** The place in `#open` of the outermost question whose unfinished answer the current one has used. */
  #dependsOn = Infinity;
  /** The place in `#open` of the question that starts again when the stack is full. */
  #base = 0;

  /** A map that `forget` empties. */
  table<Key, Value>(): Map<Key, Value> {
    const table = new Map<Key, Value>();
    this.#tables.push(table);
    return table;
  }

  forget(): void {
    for (const table of this.#tables) table.clear();
  }

  /**
   * For questions that may lead back to themselves, and then get `circular`. An answer that used an unfinished one is
   * kept only until that is finished, so none depends on the order of the questions. Past the limit, one gets `tooDeep`.
   */
  memo<Key, Answer>(circular: Answer, tooDeep: Answer = circular): Memo<Key, Answer> {
    const [answers, open] = [this.table<Key, { answer: Answer; dependsOn: number }>(), this.#open];
    const get: Memo<Key, Answer> = (key, compute) => {
      const [known, outer, depth] = [answers.get(key), this.#dependsOn, open.length];
      if (known) {
        this.#dependsOn = Math.min(outer, known.dependsOn);
        return known.answer;
      }
      if (depth - this.#base > MOST_ON_STACK) {
        if (this.#base >= MOST_RESTARTS) return tooDeep;
        // One from the middle leaves room for all that it asks in turn.
        throw new Postponed(open[depth - MOST_ON_STACK / 2]);
      }
      const entry = { answer: circular, dependsOn: depth };
      const question: Question = { ask: () => get(key, compute), provisional: [] };
      const forgetProvisional = (): void => question.provisional.forEach((forget) => forget());
      answers.set(key, entry);
      open.push(question);
      this.#dependsOn = Infinity;
      try {
        entry.answer = depth === this.#base ? this.#restarting(compute) : compute();
        return entry.answer;
      } catch (thrown) {
        answers.delete(key);
        this.#dependsOn = Infinity;
        throw thrown;
      } finally {
        open.pop();
        entry.dependsOn = this.#dependsOn < depth ? this.#dependsOn : Infinity;
        if (entry.dependsOn === Infinity) forgetProvisional();
        else open[depth - 1].provisional.push(forgetProvisional, () => answers.delete(key));
        this.#dependsOn = Math.min(outer, entry.dependsOn);
      }
    };
    return get;
  }

  /** Does the work of the base question. */
  #restarting<Answer>(work: () => Answer): Answer {
    for (const base = this.#base;;) {
      try {
        return work();
      } catch (thrown) {
        if (!(thrown instanceof Postponed)) throw thrown;
        this.#base = base + 1;
        thrown.question.ask();
      } finally {
        this.#base = base;
      }
    }
  }
}

/** One part of a program's inference, such as that for calls. Each may ask the others. */
export abstract class Part {
  constructor(protected readonly program: Program) {}
}
