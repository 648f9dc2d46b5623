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
import { traceText } from "../../reports/trace.ts";
import { LiveSystem } from "../../system/mod.ts";
import { LIMITS } from "../../protocol/limits.ts";

/** What a question may use. Each part starts only if it is asked something. */
interface Context {
  symbols: Symbols;
  system: LiveSystem;
  operands: string[];
  depth: number;
}

/** A command that asks one question about symbols and prints the whole answer. */
function symbolCommand<Answer extends Qualified>(
  shape: Pick<Command, "operands" | "options">,
  ask: (context: Context) => Promise<Answer>,
  text: (answer: Answer, limit: number, operands: string[]) => string,
): Command {
  return defineCommand({
    ...shape,
    query: true,
    async run({ repo, operands, integer, print }): Promise<void> {
      const depth = integer("depth", 1, LIMITS.depth) ?? 1;
      using graph = new LiveGraph(repo, { mayBlock: true });
      using symbols = new Symbols(repo, graph);
      using system = new LiveSystem(repo, graph);
      const answer = await ask({ symbols, system, operands, depth });
      await print(answer, () => text(answer, Infinity, operands));
    },
  });
}

const WITH_DEPTH = { operands: ["FILE#NAME"], options: { depth: { value: "N", help: "Follow N steps (default: 1)" } } };

export const outline = symbolCommand(
  { operands: ["FILE"] },
  ({ symbols, operands: [file] }) => symbols.outline(file),
  (answer, limit, [file]) => outlineText(file, answer, limit),
);

export const callers = symbolCommand(
  WITH_DEPTH,
  ({ symbols, system, operands: [symbol], depth }) => symbols.callers(symbol, depth, system),
  callersText,
);

export const callees = symbolCommand(
  WITH_DEPTH,
  ({ symbols, system, operands: [symbol], depth }) => symbols.callees(symbol, depth, system),
  calleesText,
);

export const impact = symbolCommand(
  { operands: ["FILE[#NAME]"] },
  ({ symbols, system, operands: [target] }) => symbols.impact(target, system),
  impactText,
);

export const trace = symbolCommand(
  { operands: ["FROM", "[TO]"] },
  ({ symbols, system, operands: [from, to] }) => symbols.trace(from, to, system),
  traceText,
);

export const why = symbolCommand(
  { operands: ["FROM", "TO"] },
  ({ symbols, operands: [from, to] }) => symbols.why(from, to),
  whyText,
);

export const unused = symbolCommand({}, ({ symbols }) => symbols.unused(), unusedText);
