import uFuzzy from "@leeoniya/ufuzzy";

/** A text to find. The part after its last slash is its name, and counts for most. */
export interface Candidate {
  text: string;
  /** Among equal matches, a minor candidate such as a test comes last. */
  minor: boolean;
}

/** How well a lower-case text matches, from 0 (it is the query) to 6 (only loosely). */
export function closeness(text: string, query: string): number {
  const name = text.slice(text.lastIndexOf("/") + 1);
  if (text === query) return 0;
  if (name === query || text.endsWith(`/${query}`)) return 1;
  if (name.startsWith(`${query}.`)) return 2;
  if (name.startsWith(query)) return 3;
  return name.includes(query) ? 4 : text.includes(query) ? 5 : 6;
}

/** Prepares a list for searching. The search returns the best few, with their closeness. */
export function searcher<Item extends Candidate>(items: Item[]): (query: string, most: number) => [Item, number][] {
  const texts = items.map(({ text }) => text.toLowerCase());
  const fuzzy = new uFuzzy({ intraIns: 8, intraChars: "[^/]" });
  return (typed, most) => {
    const query = typed.toLowerCase();
    const exact = [...texts.keys()].filter((at) => texts[at].includes(query));
    const found = exact.length >= most ? exact : new Set([...exact, ...fuzzy.filter(texts, query.slice(0, 40)) ?? []]);
    const rankOf = (at: number): number => {
      const rank = closeness(texts[at], query);
      return items[at].text === typed ? -1 : rank + (items[at].minor && rank > 0 ? 1.6 : 0);
    };
    return [...found].map((at): [Item, number] => [items[at], rankOf(at)])
      .sort((a, b) => a[1] - b[1] || a[0].text.length - b[0].text.length).slice(0, most);
  };
}
