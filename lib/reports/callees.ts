import { count } from "../text/words.ts";
import type { Callees, Site } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { largestGroups } from "./groups.ts";
import { furtherSection, spellLines, symbolHeading } from "./sites.ts";
import { quotePath } from "./quote.ts";

const MOST_LINES = 8;

/** One item for each thing that is called, the most called first. */
function items<Call extends Site>(calls: Call[], nameOf: (call: Call) => string): string[] {
  return largestGroups(calls, nameOf).map(([name, group]) => `${name}, at ${spellLines(group, MOST_LINES)}`);
}

export function calleesText(callees: Callees, limit?: number): string {
  const { symbol, sites, indirect, outside, unresolved, further } = callees;
  const targets = (calls: Callees["sites"]): string[] =>
    items(calls, ({ target }) => quotePath(`${target.file}#${target.name}`));
  const names = (calls: Callees["outside"]): string[] => items(calls, ({ name }) => name);
  return answerText(callees, [
    `${symbolHeading(symbol)}\n${count(sites.length, "call")} within the repo; ` +
    `outside it: ${outside.length}; unresolved: ${unresolved.length}.`,
    listSection("In the repo:", "symbol", targets(sites), 4),
    furtherSection("What those call, each led by its distance:", further),
    listSection("Passed on, or run through an interface:", "symbol", targets(indirect), 2),
    listSection("In packages and the platform:", "name", names(outside)),
    listSection("Unresolved, such as callbacks and values without a type:", "name", names(unresolved)),
  ], limit);
}
