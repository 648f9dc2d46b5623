import process from "node:process";
// @ts-types="@modelcontextprotocol/sdk/server/mcp"
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import manifest from "../../package.json" with { type: "json" };
import type { Workspace } from "../workspace.ts";
import { followClaude } from "./follow_claude.ts";
import { INSTRUCTIONS } from "./instructions.js";
import { registerPrompts } from "./prompts.ts";
import { relayPermissions } from "./relay.ts";
import type { PageOpener } from "./tool.ts";
import * as noteTools from "./tools/notes.ts";
import * as pageTools from "./tools/page.ts";
import * as queryTools from "./tools/queries.ts";
import { servePlugin } from "./tools/plugin.ts";
import { acknowledge, pendingQuestions, reply } from "./tools/questions.ts";
import { wholeLines } from "./stdio.ts";

export { refuseConnection } from "./stdio.ts";

interface ChannelOptions {
  page: PageOpener;
  relayPermissions: boolean;
  /** Whether the plugin's mod, hooks and commands are there to be served. */
  plugin: boolean;
  /** Resolves when the process is asked to end. */
  ended: Promise<void>;
}

/** Past this the SDK closes the connection, so it is far above what the tools' own schemas accept. */
const MESSAGE_BYTES = 64 * 1024 * 1024;

/** Speaks MCP on standard input and output, and resolves when Claude Code has gone or asks us to. */
export async function serveChannel(workspace: Workspace, options: ChannelOptions): Promise<void> {
  const mcp = new McpServer(
    { name: manifest.name, version: manifest.version },
    { capabilities: { experimental: { "claude/channel": {} } }, instructions: INSTRUCTIONS },
  );
  const explorer = workspace.home;
  using follower = followClaude(mcp, workspace);
  const context = { workspace, page: options.page, catchUp: follower.catchUp };
  const tools = { acknowledge, reply, pendingQuestions, ...noteTools, ...queryTools, ...pageTools };
  for (const register of Object.values(tools)) register(mcp, context);
  using _plugin = options.plugin ? servePlugin(mcp, context) : undefined;
  registerPrompts(mcp, context);
  if (options.relayPermissions) relayPermissions(mcp, explorer.approvals);

  mcp.server.oninitialized = () =>
    explorer.dispatcher.attach(
      (event) => mcp.server.notification({ method: "notifications/claude/channel", params: { ...event } }),
      async () => {
        const { sessionObstacles } = await import("../doctor/channel_checks.ts");
        return sessionObstacles(explorer.repo, options.plugin, mcp.server.getClientVersion());
      },
    );

  const { promise: gone, resolve } = Promise.withResolvers<void>();
  // The SDK ignores end of input, which is all that we get when the client is killed.
  const input = process.stdin.pipe(wholeLines(MESSAGE_BYTES)).on("end", resolve);
  process.stdout.on("error", () => resolve());
  mcp.server.onclose = resolve;
  await mcp.connect(new StdioServerTransport(input, process.stdout, { maxBufferSize: MESSAGE_BYTES }));
  await Promise.race([gone, options.ended]);
}
