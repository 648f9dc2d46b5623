/** A source of live state: a new listener is told the present state, then each change, until it is disposed. */
export interface Feed<Push> {
  subscribe(listener: (push: Push) => void): Disposable;
}

/** The listeners of a feed. */
export class Listeners<Push> {
  readonly #all = new Set<(push: Push) => void>();

  get size(): number {
    return this.#all.size;
  }

  add(listener: (push: Push) => void): Disposable {
    this.#all.add(listener);
    return { [Symbol.dispose]: () => void this.#all.delete(listener) };
  }

  tell(push: Push): void {
    for (const listener of this.#all) listener(push);
  }
}
