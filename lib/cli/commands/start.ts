import { ClaudeCode } from "../../launch/claude_code.ts";
import { startWithClaude } from "../../launch/with_claude.ts";
import { printLine } from "../../launch/terminal.ts";
import { defineCommand, UsageError } from "../command.ts";

export const command = defineCommand({
  options: {
    "map-only": { help: "Serve the page without Claude Code" },
    "relay-permissions": { help: "Show Claude Code's tool approvals in the page" },
    port: { value: "PORT", help: "The page's port (default: a free one)" },
  },
  takesRepo: true,
  passesOn: "CLAUDE_ARGUMENTS",
  async run({ repo, flag, integer, rest }): Promise<number | void> {
    const port = integer("port", 0, 65535) ?? 0;
    const relay = flag("relay-permissions");
    if (!flag("map-only")) {
      const claude = ClaudeCode.find(repo.root);
      if (claude) return await startWithClaude(claude, repo, { port, relay, claudeArguments: rest });
      await printLine(
        'There is no "claude" on PATH, so this serves the map alone. Install Claude Code to ask questions.',
      );
    } else if (relay || rest.length > 0) {
      throw new UsageError("--map-only starts no Claude Code, so it takes no --relay-permissions and nothing after --");
    }
    const { serveMapOnly } = await import("../../launch/map_only.ts");
    await serveMapOnly(repo, port);
  },
});
