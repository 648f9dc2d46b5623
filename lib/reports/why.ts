import { count } from "../text/words.ts";
import type { ImportLine, Why } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { spellNames, tally } from "./sites.ts";
import { quotePath } from "./quote.ts";

const MOST_NAMES = 10;

/** Of a long chain, this many steps are shown at each end. */
const CHAIN_ENDS = 10;

function importLine({ file, line, to, names, typeOnly }: ImportLine): string {
  const taken = names.length > 0 ? `: ${spellNames(names, MOST_NAMES)}` : "";
  return `${quotePath(file)}:${line} -> ${quotePath(to)}${typeOnly ? " (types only)" : ""}${taken}`;
}

function chainItem(chain: ImportLine[], at: number, whole: boolean): string {
  const steps = chain.map(importLine);
  const hidden = steps.length - 2 * CHAIN_ENDS;
  if (!whole && hidden > 1) steps.splice(CHAIN_ENDS, hidden, `… ${count(hidden, "step")} left out`);
  return `  ${at + 1}. ${steps.join("\n     ")}`;
}

export function whyText(why: Why, limit?: number): string {
  const { imports, chains } = why;
  const [from, to, isWhole] = [quotePath(why.from), quotePath(why.to), why.caveats.length === 0];
  if (imports.length > 0) {
    const ranked = imports.toSorted((a, b) => Number(a.typeOnly) - Number(b.typeOnly));
    const title = `${from} depends on ${to} through ${tally(imports, "import")}:`;
    return answerText(why, [listSection(title, "import", ranked.map(importLine))], limit);
  }
  if (chains.length > 0) {
    const items = chains.map((chain, at) => chainItem(chain, at, limit === Infinity));
    const title = `${from} ${isWhole ? "does not" : "is not known to"} import ${to}. ` +
      `The shortest chains take ${count(chains[0].length, "step")}, such as:`;
    return answerText(why, [{ title, items, noun: "chain" }], limit);
  }
  const verdict = isWhole
    ? `${from} does not depend on ${to}, directly or through other modules.`
    : `No import is known to lead from ${from} to ${to}.`;
  return answerText(why, [verdict], limit);
}
