import uFuzzy from "@leeoniya/ufuzzy";

/** A text to find. The part after its last slash is its name, and counts for most. */
export interface Candidate {
  text: string;
  /** Among equal matches, a minor candidate such as a test comes last. */
  minor: boolean;
}

/** The rank of a text that does not hold the query. One that does ranks before it, even if it is minor. */
export const LOOSE_RANK = 7;

/** How well a lower-case text matches, from 0 (it is the query) to `LOOSE_RANK`. */
export function closeness(text: string, query: string): number {
  const name = text.slice(text.lastIndexOf("/") + 1);
  if (text === query) return 0;
  if (name === query || text.endsWith(`/${query}`)) return 1;
  if (name.startsWith(`${query}.`)) return 2;
  if (name.startsWith(query)) return 3;
  return name.includes(query) ? 4 : text.includes(query) ? 5 : LOOSE_RANK;
}

/** Prepares a list for searching. The search returns the best few, with their ranks. */
export function searcher<Item extends Candidate>(items: Item[]): (query: string, most: number) => [Item, number][] {
  // Shortest first, which is the order among matches of one rank.
  const sorted = items.toSorted((a, b) => a.text.length - b.text.length);
  const texts = sorted.map(({ text }) => text.toLowerCase());
  const fuzzy = new uFuzzy({ intraIns: 8, intraChars: "[^/]" });
  return (typed, most) => {
    const query = typed.toLowerCase();
    const exact: number[] = [];
    for (let at = 0; at < texts.length; at++) if (texts[at].includes(query)) exact.push(at);
    const found = exact.length >= most ? exact : new Set([...exact, ...fuzzy.filter(texts, query.slice(0, 40)) ?? []]);
    const byRank = Map.groupBy(found, (at) => {
      const rank = closeness(texts[at], query);
      return sorted[at].text === typed ? -1 : rank + (sorted[at].minor && rank > 0 ? 1.6 : 0);
    });
    return [...byRank].sort(([a], [b]) => a - b)
      .flatMap(([rank, places]) => places.slice(0, most).map((at): [Item, number] => [sorted[at], rank])).slice(
        0,
        most,
      );
  };
}
