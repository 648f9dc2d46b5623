/** Keys with at most one `*`, as in a tsconfig's `paths` and a package's `exports`. A key that ends in `/` is a prefix. */
export class PatternMap<Value> {
  readonly #exact = new Map<string, Value>();
  readonly #patterns: { key: string; prefix: string; suffix: string; value: Value }[] = [];

  constructor(entries: Iterable<[string, Value]>) {
    for (const [key, value] of entries) {
      const [prefix, suffix = ""] = key.split("*");
      if (prefix === key && !key.endsWith("/")) this.#exact.set(key, value);
      else this.#patterns.push({ key, prefix, suffix, value });
    }
    this.#patterns.sort((a, b) => b.prefix.length - a.prefix.length || b.suffix.length - a.suffix.length);
  }

  /** The most specific entry for a text. `fill` puts the matched part into one of the entry's targets. */
  match(text: string): { key: string; value: Value; fill(target: string): string } | undefined {
    const exact = this.#exact.get(text);
    if (exact !== undefined) return { key: text, value: exact, fill: (target) => target };
    const pattern = this.#patterns.find(({ prefix, suffix }) =>
      text.length >= prefix.length + suffix.length && text.startsWith(prefix) && text.endsWith(suffix)
    );
    if (!pattern) return undefined;
    const { key, prefix, suffix, value } = pattern;
    const part = text.slice(prefix.length, text.length - suffix.length);
    return { key, value, fill: (target) => key === prefix ? target + part : target.split("*").join(part) };
  }
}
