import { Explorer } from "../../explorer.ts";
import { LAST_LOOK, MERGE_BASE } from "../../protocol/changes.ts";
import { changesText } from "../../reports/changes.ts";
import { defineCommand, UsageError } from "../command.ts";

export const command = defineCommand({
  query: true,
  options: {
    base: {
      value: "REV",
      help: `Any revision, "${MERGE_BASE}" for where the branch began, or "${LAST_LOOK}" (default: HEAD)`,
    },
    "fail-on-break": { help: "Exit with 1 if something broke, or the check for that failed" },
    markdown: { help: "Print the findings as Markdown, for a pull request" },
    "no-callers": { help: "Leave out all that needs the compiler, such as errors, exports and unused code" },
    limit: { value: "N", help: "Cut the text to about N tokens (default: 2000)" },
  },
  async run({ repo, value, flag, integer, print }): Promise<number> {
    const limit = integer("limit", 1, 1_000_000);
    if (flag("markdown") && flag("json")) throw new UsageError("Choose --markdown or --json, not both");
    if (flag("fail-on-break") && flag("no-callers")) {
      throw new UsageError("--fail-on-break needs the compiler, which --no-callers leaves out");
    }
    using explorer = new Explorer(repo);
    const depth = flag("no-callers") ? "structure" : flag("json") ? "callers" : "findings";
    const changes = await explorer.changes.compare(value("base"), depth);
    const markdown = flag("markdown") && (await import("../../export/changes_markdown.ts")).changesMarkdown(changes);
    await print(changes, () => markdown || changesText(changes, limit));
    return flag("fail-on-break") && changes.breaks.length + changes.failed.length > 0 ? 1 : 0;
  },
});
