import type { Qualified } from "../protocol/caveats.ts";
import { firstOf } from "../text/words.ts";
import { type Section, withinBudget } from "./budget.ts";
import { oneLine } from "./quote.ts";

const MOST_CAVEATS = 12;

/** An answer's parts and then its caveats, which no budget cuts. Every query's text is made here. */
export function answerText({ caveats }: Qualified, parts: (string | Section)[], limit?: number): string {
  const reasons = firstOf(caveats, limit === Infinity ? limit : MOST_CAVEATS);
  const warning = [
    "This answer may be incomplete. Search the text for what it could not see:",
    ...reasons.map((reason) => `  ${oneLine(reason)}`),
  ];
  return withinBudget([...parts, reasons.length > 0 ? warning.join("\n") : ""], limit);
}
