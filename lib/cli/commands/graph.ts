import { LiveGraph } from "../../graph/mod.ts";
import { ROOT } from "../../model/paths.ts";
import { graphText } from "../../reports/graph.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  query: true,
  options: {
    path: { value: "PATH", help: "Describe one file or folder in place of the whole repo" },
    limit: { value: "N", help: "Cut the text to about N tokens (default: 2000)" },
  },
  async run({ repo, value, integer, print }): Promise<void> {
    const limit = integer("limit", 1, 1_000_000);
    using graph = new LiveGraph(repo, { mayBlock: true });
    const index = await graph.current();
    await print(index.graph, () => graphText(index, value("path") ?? ROOT, limit));
  },
});
