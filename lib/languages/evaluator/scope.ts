import { oneOf } from "./options.ts";
import { isNothing, type ObjectValue, UNKNOWN, type Value } from "./values.ts";

let clock = 0;

/** Variables or fields. One that holds a function is worked out when it is first read. */
export class Slots extends Map<string, Value | (() => Value)> {
  readonly born: number = clock++;

  read(name: string): Value | undefined {
    const held = this.get(name);
    if (typeof held !== "function") return held;
    // A definition that refers to itself reads it as unknown, which ends the recursion.
    this.set(name, UNKNOWN);
    const value = held();
    this.set(name, value);
    return value;
  }

  all(): [string, Value][] {
    return [...this.keys()].map((name) => [name, this.read(name) ?? UNKNOWN]);
  }
}

export class Scope extends Slots {
  constructor(readonly outer?: Scope) {
    super();
  }

  holderOf(name: string): Scope | undefined {
    return this.has(name) ? this : this.outer?.holderOf(name);
  }
}

export function object(entries: Iterable<[string, Value]> = []): ObjectValue {
  const fields = new Slots();
  for (const [name, value] of entries) fields.set(name, value);
  return { type: "object", fields };
}

type Changes = Map<Slots, Map<string, Value | undefined>>;

/** Makes every write, so that those of a branch that may not run can be taken back. */
export class Journal {
  #open?: { since: number; before: Changes };

  write(slots: Slots, name: string, value: Value): void {
    if (this.#open && slots.born < this.#open.since) {
      const before = this.#open.before.getOrInsertComputed(slots, () => new Map());
      if (!before.has(name)) before.set(name, slots.read(name));
    }
    slots.set(name, value);
  }

  /** Does the work, takes back what it wrote to anything older, and gives those writes. */
  attempt(work: () => void): Changes {
    const outer = this.#open;
    const changes: Changes = new Map();
    this.#open = { since: clock, before: changes };
    try {
      work();
    } finally {
      this.#open = outer;
      for (const [slots, values] of changes) {
        for (const [name, before] of values) {
          values.set(name, slots.read(name));
          if (before) slots.set(name, before);
          else slots.delete(name);
        }
      }
    }
    return changes;
  }

  /** Does work whose writes stay, whatever branch it was started from. */
  forGood<Result>(work: () => Result): Result {
    const outer = this.#open;
    this.#open = undefined;
    try {
      return work();
    } finally {
      this.#open = outer;
    }
  }

  /** Leaves each slot with what any of the branches left in it. */
  merge(branches: Changes[]): void {
    if (branches.every(({ size }) => size === 0)) return;
    const merged: [Slots, string, Value][] = [];
    for (const [slots, values] of branches.flatMap((changes) => [...changes])) {
      for (const name of values.keys()) {
        const options = branches.flatMap((changes) => changes.get(slots)?.get(name) ?? slots.read(name) ?? []);
        merged.push([slots, name, oneOf(options)]);
      }
    }
    for (const [slots, name, value] of merged) this.write(slots, name, value);
  }

  /** Keeps only the writes that fill an empty slot, as a function that sets up a shared client does. */
  keepFirstValues(changes: Changes): void {
    for (const [slots, values] of changes) {
      for (const [name, value] of values) if (value && isNothing(slots.read(name))) slots.set(name, value);
    }
  }
}
