import type { FlowStep, Trace } from "../protocol/flow.ts";
import { count } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { oneLine, quotePath, quotePlace } from "./quote.ts";

export function stepName({ kind, symbol }: FlowStep): string {
  return kind === "route" ? oneLine(symbol) : quotePath(symbol);
}

function stepLine(step: FlowStep, depth: number): string {
  const { kind, line, at, services, repeated } = step;
  const place = kind === "route" ? ` (${quotePlace(step)})` : kind === "symbol" ? `:${line}` : " (top level)";
  const uses = services ? ` [${services.map(quotePath).join(", ")}]` : "";
  return `${" ".repeat(depth + 1)}${at ? `${at.line} ` : ""}${stepName(step)}${place}${uses}${
    repeated ? " (goes on as elsewhere)" : ""
  }`;
}

/** Each path without the start that it shares with the one before, so that together they read as a tree. */
function branches(paths: FlowStep[][]): string[] {
  return paths.map((path, index) => {
    const fork = path.findIndex(({ symbol }, depth) => symbol !== paths[index - 1]?.[depth]?.symbol);
    return path.map(stepLine).slice(Math.max(fork, 0)).join("\n");
  });
}

export function traceText(trace: Trace, limit?: number): string {
  const { from, to, paths, folded } = trace;
  const legend = "A step's first number is the line above that leads to it";
  const title = to === undefined
    ? `The flow from ${quotePath(from)}${folded > 0 ? `, without ${count(folded, "helper")}` : ""}. ${legend}:`
    : `${count(paths.length, "path")} from ${quotePath(from)} to ${quotePath(to)}, shortest first. ${legend}:`;
  const none = `No call path is known from ${quotePath(from)} to ${quotePath(to ?? "")}.`;
  return answerText(trace, [paths.length > 0 ? { title, items: branches(paths), noun: "path" } : none], limit);
}
