import { count, firstOf } from "../text/words.ts";
import type { Callees, Site } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { symbolHeading } from "./sites.ts";
import { quotePath } from "./subject_context.ts";
import { furtherSection } from "./trace.ts";

const MOST_LINES = 8;

/** One item for each thing that is called, the most called first. */
function items<Call extends Site>(calls: Call[], nameOf: (call: Call) => string): string[] {
  return [...Map.groupBy(calls, nameOf)].sort(([, a], [, b]) => b.length - a.length).map(([name, group]) =>
    `  ${name}, at ${firstOf([...new Set(group.map(({ line }) => String(line)))], MOST_LINES).join(", ")}`
  );
}

export function calleesText(callees: Callees, limit?: number): string {
  const { symbol, sites, outside, unresolved } = callees;
  return answerText(callees, [
    `${symbolHeading(symbol)}\n${
      count(sites.length, "call")
    } within the repo; outside it: ${outside.length}; unresolved: ${unresolved.length}.`,
    {
      title: "In the repo:",
      items: items(sites, ({ target }) => quotePath(`${target.file}#${target.name}`)),
      noun: "symbol",
      weight: 4,
    },
    furtherSection("What those call, each led by its distance:", callees.further),
    {
      title: "Passed on, or run through an interface:",
      items: items(callees.indirect, ({ target }) => quotePath(`${target.file}#${target.name}`)),
      noun: "symbol",
      weight: 2,
    },
    { title: "In packages and the platform:", items: items(outside, ({ name }) => name), noun: "name" },
    {
      title: "Unresolved, such as callbacks and values without a type:",
      items: items(unresolved, ({ name }) => name),
      noun: "name",
    },
  ], limit);
}
