import { LiveGraph } from "../graph/mod.ts";
import { Symbols } from "../symbols/mod.ts";
import { type Command, defineCommand } from "./command.ts";

/** A command that asks one question about symbols and prints the whole answer. */
export function symbolCommand<Answer>(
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
