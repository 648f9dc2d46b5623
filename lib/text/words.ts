/** "1,200". The first `toLocaleString` of a process or a page takes tens of milliseconds. */
export function withCommas(whole: number): string {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 file", "1,200 files". */
export function count(amount: number, singular: string, plural: string = `${singular}s`): string {
  return `${withCommas(amount)} ${amount === 1 ? singular : plural}`;
}

/** The first `most` items, and a last one that says how many were left out. */
export function firstOf(items: readonly string[], most: number): string[] {
  return items.length <= most ? [...items] : [...items.slice(0, most), `… and ${items.length - most} more`];
}

/** The text cut to at most `most` characters, with a mark where it was cut. */
export function clip(text: string, most: number): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).toWellFormed()}…`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The order of every list in a graph: by code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}

/** Up to five of the items, sorted and each once, for the middle of a sentence. */
export function listed(items: Iterable<string>): string {
  return firstOf([...new Set(items)].sort(), 5).join(", ");
}

/** The words of a name, in lower case and roughly in the singular, without a file's extension. */
export function wordsOf(name: string): string[] {
  const spaced = name.replace(/\.\w+$/, "").replace(/(?<=[a-z])(?=[A-Z])/g, " ").toLowerCase();
  return spaced.match(/[a-z]+/g)?.map((word) => word.replace(/ies$/, "y").replace(/(?<![su])s$/, "")) ?? [];
}
