import { LiveGraph } from "../../graph/mod.ts";
import { Symbols } from "../../symbols/mod.ts";
import { type Command, defineCommand } from "../command.ts";
import type { Qualified } from "../../protocol/caveats.ts";
import { calleesText } from "../../reports/callees.ts";
import { callersText } from "../../reports/callers.ts";
import { impactText } from "../../reports/impact.ts";
import { outlineText } from "../../reports/outline.ts";
import { unusedText } from "../../reports/unused.ts";
import { whyText } from "../../reports/why.ts";

/** A command that asks one question about symbols and prints the whole answer. */
function symbolCommand<Answer extends Qualified>(
  operands: string[],
  ask: (symbols: Symbols, operands: string[]) => Promise<Answer>,
  text: (answer: Answer, limit: number, operands: string[]) => string,
): Command {
  return defineCommand({
    operands,
    query: true,
    async run({ repo, operands, print }): Promise<void> {
      using graph = new LiveGraph(repo, { mayBlock: true });
      using symbols = new Symbols(repo, graph);
      const answer = await ask(symbols, operands);
      await print(answer, () => text(answer, Infinity, operands));
    },
  });
}

export const outline = symbolCommand(
  ["FILE"],
  (symbols, [file]) => symbols.outline(file),
  (answer, limit, [file]) => outlineText(file, answer, limit),
);
export const callers = symbolCommand(["FILE#NAME"], (symbols, [symbol]) => symbols.callers(symbol), callersText);
export const callees = symbolCommand(["FILE#NAME"], (symbols, [symbol]) => symbols.callees(symbol), calleesText);
export const impact = symbolCommand(["FILE[#NAME]"], (symbols, [target]) => symbols.impact(target), impactText);
export const why = symbolCommand(["FROM", "TO"], (symbols, [from, to]) => symbols.why(from, to), whyText);
export const unused = symbolCommand([], (symbols) => symbols.unused(), unusedText);
