import type { Break, Finding, FindingKind, Place } from "../../protocol/changes.ts";
import { count, firstOf } from "../../text/words.ts";

/** A name from the repo, as a finding's one line shows it. */
export function code(name: string): string {
  return `\`${name.replace(/[`\p{Cc}\p{Zl}\p{Zp}]/gu, " ")}\``;
}

/** The first few of some names. */
export function codes(names: string[], most = 4): string {
  return firstOf(names.map(code), most).join(", ").replace(", … and", " and");
}

/** Past this many of a kind, they would push other findings off the first screen. */
const MOST_APART = 4;

/** A finding for each of a few named places, or one for all of many. `say` is given the names and how many they are. */
export function findingsOn(
  kind: FindingKind,
  named: [name: string, places: Place[]][],
  say: (names: string, amount: number) => string,
): Finding[] {
  if (named.length <= MOST_APART) return named.map(([name, places]) => ({ kind, text: say(code(name), 1), places }));
  const places = named.flatMap(([note, some]) => some.map((place) => ({ ...place, note })));
  return [{ kind, text: say(codes(named.map(([name]) => name), 3), named.length), places }];
}

/** Words for `findingsOn`, as in "New route `a`" or "5 new routes: `a`, `b` and 3 more". */
export function listing(noun: string): (names: string, amount: number) => string {
  return (names, amount) =>
    amount > 1 ? `${count(amount, noun)}: ${names}` : `${noun[0].toUpperCase()}${noun.slice(1)} ${names}`;
}

/** The breaks, with one finding for each message that lists every place which has it. */
export function breaksFound(breaks: (Break & { snippet?: string })[]): { breaks: Break[]; findings: Finding[] } {
  return {
    breaks: breaks.map(({ file, line, message }) => ({ file, line, message })),
    findings: [...Map.groupBy(breaks, ({ message }) => message)].map(([text, all]) => ({
      kind: "break",
      text,
      places: all.map(({ file, line, snippet }) => ({ file, line, note: snippet })),
    })),
  };
}
