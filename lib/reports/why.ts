import { count } from "../text/words.ts";
import type { ImportLine, Why } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { spellNames } from "./sites.ts";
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
  const { from, to, imports, chains, caveats } = why;
  if (imports.length === 0 && chains.length === 0) {
    const verdict = caveats.length > 0
      ? `No import is known to lead from ${quotePath(from)} to ${quotePath(to)}.`
      : `${quotePath(from)} does not depend on ${quotePath(to)}, directly or through other modules.`;
    return answerText(why, [verdict], limit);
  }
  if (imports.length === 0) {
    const items = chains.map((chain, at) => chainItem(chain, at, limit === Infinity));
    const title = `${quotePath(from)} ${caveats.length > 0 ? "is not known to" : "does not"} import ${
      quotePath(to)
    }. The shortest chains take ${count(chains[0].length, "step")}, such as:`;
    return answerText(why, [{ title, items, noun: "chain" }], limit);
  }
  const files = count(new Set(imports.map(({ file }) => file)).size, "file");
  const ranked = imports.toSorted((a, b) => Number(a.typeOnly) - Number(b.typeOnly));
  const title = `${quotePath(from)} depends on ${quotePath(to)} through ${
    count(imports.length, "import")
  } in ${files}:`;
  return answerText(why, [{ title, items: ranked.map((line) => `  ${importLine(line)}`), noun: "import" }], limit);
}
