import { count, firstOf, messageOf } from "../text/words.ts";

/** Keeps the caveats of many questions to the compiler. One that fails becomes a caveat, and the others still count. */
export class Queries {
  hasFailed = false;
  readonly #own = new Set<string>();
  /** Each of the compiler's caveats, with the subjects that it came with. */
  readonly #passedOn = new Map<string, Set<string>>();

  /** As many of the items as can be asked about. */
  first<Item>(items: Item[], most: number, noun: string): Item[] {
    if (items.length > most) this.#own.add(`Uses are traced for the first ${most} of ${count(items.length, noun)}.`);
    return items.slice(0, most);
  }

  ask<Answer>(subject: string, question: () => Promise<Answer>): Promise<Answer | undefined> {
    return question().catch((error) => {
      this.hasFailed = true;
      this.note(subject, [`not checked. ${messageOf(error)}`]);
      return undefined;
    });
  }

  note(subject: string, caveats: string[]): void {
    for (const caveat of caveats) this.#passedOn.getOrInsert(caveat, new Set()).add(subject);
  }

  caveats(): string[] {
    return [
      ...this.#own,
      ...[...this.#passedOn].map(([caveat, subjects]) => `${firstOf([...subjects].sort(), 2).join(", ")}: ${caveat}`),
    ].sort();
  }
}
