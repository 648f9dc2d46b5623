import { LiveGraph } from "../../graph/mod.ts";
import { searchText } from "../../reports/search.ts";
import { TextSearch } from "../../search/mod.ts";
import { defineCommand, UsageError } from "../command.ts";

export const command = defineCommand({
  operands: ["TEXT"],
  query: true,
  async run({ repo, operands: [query], print }): Promise<void> {
    if (query === "") throw new UsageError("TEXT is empty");
    using graph = new LiveGraph(repo, { mayBlock: true });
    using texts = new TextSearch(repo);
    const matches = await texts.search(await graph.current(), query);
    await print(matches, () => searchText(matches, Infinity));
  },
});
