import type { Evaluator } from "./evaluator.ts";

/**
 * Tells from which of a file's `export *` a name may come, without evaluating those modules. It reads them in order,
 * each once, and only as far as a name needs, since a barrel may have thousands.
 */
export class Stars {
  readonly #givers = new Map<string, string>();
  /** Those whose names cannot be listed, such as a library. */
  readonly #unlisted: string[] = [];
  #read = 0;

  constructor(
    private readonly file: string,
    private readonly specifiers: string[],
    private readonly evaluator: Evaluator,
  ) {}

  specifiersFor(name: string): string[] {
    while (!this.#givers.has(name) && this.#read < this.specifiers.length) this.#list(this.specifiers[this.#read++]);
    const giver = this.#givers.get(name);
    return giver ? [giver, ...this.#unlisted] : this.#unlisted;
  }

  #list(specifier: string): void {
    const { dialect } = this.evaluator;
    const [queue, seen] = [[[specifier, this.file]], new Set([this.file])];
    let isWhole = true;
    for (const [next, from] of queue) {
      const module = dialect.import(next, from, this.evaluator);
      const file = module.type === "module" ? module.file : undefined;
      const { exports = [], stars = [], listsExports = false } = (file ? dialect.program(file) : undefined) ?? {};
      isWhole &&= listsExports;
      if (!file || seen.has(file)) continue;
      seen.add(file);
      for (const [name] of exports) this.#givers.getOrInsert(name, specifier);
      for (const star of stars) queue.push([star, file]);
    }
    if (!isWhole) this.#unlisted.push(specifier);
  }
}
