import { count } from "../text/words.ts";
import type { CodeSymbol, Outline } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { spellNames } from "./sites.ts";
import { quotePath } from "./quote.ts";

function symbolLine({ name, kind, line, endLine }: CodeSymbol): string {
  return `  ${kind} ${quotePath(name)} ${endLine > line ? `${line}-${endLine}` : line}`;
}

function rankOf({ name, kind, local, exported }: CodeSymbol): "exports" | "own" | "members" | "details" {
  if (local || kind === "property") return "details";
  return name.includes(".") ? "members" : exported ? "exports" : "own";
}

export function outlineText(file: string, outline: Outline, limit?: number): string {
  const { symbols, reexports } = outline;
  const { exports = [], own = [], members = [], details = [] } = Object.groupBy(symbols, rankOf);
  const passed = [...Map.groupBy(reexports, ({ from }) => from)]
    .map(([from, names]) => `  ${quotePath(from)}: ${spellNames(names.map(({ name }) => name), Infinity)}`);
  return answerText(outline, [
    `${quotePath(file)}: ${count(symbols.length, "symbol")}, each with its lines.`,
    { title: "Exports:", items: exports.map(symbolLine), noun: "export", weight: 6 },
    { title: "Passed on from:", items: passed, noun: "module", weight: 3 },
    { title: "Not exported:", items: own.map(symbolLine), noun: "symbol", weight: 2 },
    { title: "Methods and members:", items: members.map(symbolLine), noun: "member", weight: 4 },
    { title: "Properties and inner functions:", items: details.map(symbolLine), noun: "symbol", weight: 0.5 },
  ], limit);
}
