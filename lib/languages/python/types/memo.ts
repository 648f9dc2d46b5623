/** Each level takes a few dozen frames of the stack. */
const DEEPEST = 120;

/** What is being worked out at the moment, across all tables. */
export class Trail {
  /** For each open question, how to forget the answers that lean on it. */
  readonly open: (() => void)[][] = [];
  /** The outermost open question that the current one has run into. */
  leansOn = Infinity;
}

/**
 * Remembers the answers to questions that may lead back to themselves. An answer that used an unfinished one is kept
 * only until that is finished, so no answer depends on the order of the questions.
 */
export class Memo<Key, Answer> {
  readonly #answers = new Map<Key, { answer: Answer; leansOn: number }>();

  /** `circular` is what a question gets that asks for its own answer, and `tooDeep` one that is nested past the limit. */
  constructor(
    private readonly trail: Trail,
    private readonly circular: Answer,
    private readonly tooDeep: Answer = circular,
  ) {}

  get(key: Key, compute: () => Answer): Answer {
    const { trail } = this;
    const known = this.#answers.get(key);
    if (known) {
      trail.leansOn = Math.min(trail.leansOn, known.leansOn);
      return known.answer;
    }
    const [depth, outer] = [trail.open.length, trail.leansOn];
    if (depth > DEEPEST) {
      trail.leansOn = 0;
      return this.tooDeep;
    }
    const entry = { answer: this.circular, leansOn: depth };
    this.#answers.set(key, entry);
    trail.open.push([]);
    trail.leansOn = Infinity;
    try {
      entry.answer = compute();
      return entry.answer;
    } catch (error) {
      this.#answers.delete(key);
      throw error;
    } finally {
      const leaning = trail.open.pop() ?? [];
      entry.leansOn = trail.leansOn < depth ? trail.leansOn : Infinity;
      if (entry.leansOn === Infinity) leaning.forEach((forget) => forget());
      else trail.open[depth - 1].push(() => leaning.forEach((forget) => forget()), () => this.#answers.delete(key));
      trail.leansOn = Math.min(outer, entry.leansOn);
    }
  }
}
