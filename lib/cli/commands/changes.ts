import { ChangeReview, MERGE_BASE } from "../../changes/mod.ts";
import { LiveGraph, RuleCheck } from "../../graph/mod.ts";
import { changesText } from "../../reports/changes.ts";
import { Symbols } from "../../symbols/mod.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  query: true,
  options: {
    base: { value: "REV", help: `Any revision, or "${MERGE_BASE}" for where the branch began (default: HEAD)` },
    "no-callers": { help: "Leave out changed exports and their callers, which need the compiler" },
    limit: { value: "N", help: "Cut the text to about N tokens (default: 2000)" },
  },
  async run({ repo, value, flag, integer, print }): Promise<void> {
    const limit = integer("limit", 1, 1_000_000);
    using graph = new LiveGraph(repo, { mayBlock: true });
    using symbols = new Symbols(repo, graph);
    const changes = await new ChangeReview(repo, graph, symbols, new RuleCheck(repo, graph)).compare(value("base"), {
      callers: !flag("no-callers"),
    });
    await print(changes, () => changesText(changes, limit));
  },
});
