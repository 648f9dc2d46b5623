import { scanOnce } from "../../graph/scan_once.ts";
import { GraphIndex } from "../../protocol/graph_index.ts";
import { defineCommand, UsageError } from "../command.ts";
import { printLine } from "../../launch/terminal.ts";

export const command = defineCommand({
  query: true,
  options: {
    path: { value: "PATH", help: "List only this file or folder" },
    limit: { value: "N", help: "Cut the text to about N tokens" },
  },
  async run({ repo, flag, value, integer, print }): Promise<void> {
    const limit = integer("limit", 1, 1_000_000);
    if (flag("json") && value("path")) throw new UsageError("--path cannot be used with --json");
    const json = await scanOnce(repo);
    if (flag("json")) return await printLine(json);
    const { graphText } = await import("../../reports/graph.ts");
    await print(undefined, () => graphText(new GraphIndex(JSON.parse(json)), value("path"), limit));
  },
});
