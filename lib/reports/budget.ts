import { count } from "../text/words.ts";

/** The tokens that a report may take unless more is asked for. */
export const DEFAULT_LIMIT = 2000;

/** Paths and code take more tokens than prose, which runs at about four characters a token. */
const CHARACTERS_PER_TOKEN = 3.2;

/** Kept free in each section for the line that says what was left out. */
const NOTICE_CHARACTERS = 70;

/** A list in a report. An item is kept or left out whole, and may span lines. */
export interface Section {
  /** Always shown, unless there are no items. */
  title: string;
  /** Most important first. */
  items: string[];
  /** What one item is, as in "12 more files". */
  noun: string;
  /** Its share of a tight budget, against the other sections. The default is 1. */
  weight?: number;
}

/** A section whose items are indented under its title. */
export function listSection(title: string, noun: string, items: string[], weight?: number): Section {
  return { title, noun, items: items.map((item) => `  ${item}`), weight };
}

function isSection(part: string | Section): part is Section {
  return typeof part !== "string";
}

/** How many items of each section fit. The next item always goes to the section that has had least for its weight. */
function share(sections: Section[], room: number): Map<Section, number> {
  const accounts = sections.map((section) => ({ section, shown: 0, spent: 0 }));
  for (;;) {
    const [next] = accounts
      .filter(({ section, shown }) => shown < section.items.length && section.items[shown].length < room)
      .sort((a, b) => a.spent - b.spent);
    if (!next) return new Map(accounts.map(({ section, shown }) => [section, shown]));
    const size = next.section.items[next.shown++].length + 1;
    room -= size;
    next.spent += size / (next.section.weight ?? 1);
  }
}

/** Whether everything fits. */
export function fits(parts: (string | Section)[], limit: number = DEFAULT_LIMIT): boolean {
  return withinBudget(parts, Infinity).length <= limit * CHARACTERS_PER_TOKEN;
}

function render({ title, items, noun }: Section, shown: number): string {
  const omitted = items.length - shown;
  const notice = omitted > 0 ? [`  … ${count(omitted, `more ${noun}`)} left out; a larger limit shows all`] : [];
  return [title, ...items.slice(0, shown), ...notice].join("\n");
}

/**
 * Joins paragraphs and sections into a text of about `limit` tokens at most. Paragraphs are always kept, and a section
 * that is cut says so. `Infinity` keeps everything.
 */
export function withinBudget(parts: (string | Section)[], limit: number = DEFAULT_LIMIT): string {
  const present = parts.filter((part) => (isSection(part) ? part.items : part).length > 0);
  const join = (shown: (section: Section) => number): string =>
    present.map((part) => isSection(part) ? render(part, shown(part)) : part).join("\n\n");
  const whole = join(({ items }) => items.length);
  const room = limit * CHARACTERS_PER_TOKEN;
  if (whole.length <= room) return whole;
  const fixed = present.reduce(
    (sum, part) => sum + (isSection(part) ? part.title.length + NOTICE_CHARACTERS : part.length),
    0,
  );
  const shares = share(present.filter(isSection), room - fixed);
  return join((section) => shares.get(section) ?? 0);
}
