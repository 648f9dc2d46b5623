import { count } from "../text/words.ts";
import type { CodeSymbol, Outline } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { spellNames } from "./sites.ts";
import { quotePath } from "./quote.ts";

function symbolLine({ name, kind, line, endLine }: CodeSymbol): string {
  return `${kind} ${quotePath(name)} ${endLine > line ? `${line}-${endLine}` : line}`;
}

function rankOf({ name, kind, local, exported }: CodeSymbol): "exports" | "own" | "members" | "details" {
  if (local || kind === "property") return "details";
  return name.includes(".") ? "members" : exported ? "exports" : "own";
}

export function outlineText(file: string, outline: Outline, limit?: number): string {
  const { symbols, reexports } = outline;
  const { exports = [], own = [], members = [], details = [] } = Object.groupBy(symbols, rankOf);
  const passed = [...Map.groupBy(reexports, ({ from }) => from)]
    .map(([from, names]) => `${quotePath(from)}: ${spellNames(names.map(({ name }) => name), Infinity)}`);
  return answerText(outline, [
    `${quotePath(file)}: ${count(symbols.length, "symbol")}, each with its lines.`,
    listSection("Exports:", "export", exports.map(symbolLine), 6),
    listSection("Passed on from:", "module", passed, 3),
    listSection("Not exported:", "symbol", own.map(symbolLine), 2),
    listSection("Methods and members:", "member", members.map(symbolLine), 4),
    listSection("Properties and inner functions:", "symbol", details.map(symbolLine), 0.5),
  ], limit);
}
