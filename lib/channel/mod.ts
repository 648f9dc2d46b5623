import process from "node:process";
// @ts-types="@modelcontextprotocol/sdk/server/mcp"
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import manifest from "../../package.json" with { type: "json" };
import type { Explorer } from "../explorer.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { registerPrompts } from "./prompts.ts";
import { relayPermissions } from "./relay.ts";
import { Routes } from "./routes.ts";
import type { PageDoor } from "./tool.ts";
import { readNotes, writePanel } from "./tools/notes.ts";
import { openExplorer, show } from "./tools/page.ts";
import { changes, describe, findCallers, impact, why } from "./tools/queries.ts";
import { acknowledge, pendingQuestions, reply } from "./tools/questions.ts";

export interface ChannelOptions {
  page: PageDoor;
  relayPermissions: boolean;
}

const TOOLS = [
  acknowledge,
  reply,
  writePanel,
  findCallers,
  describe,
  impact,
  why,
  changes,
  readNotes,
  show,
  pendingQuestions,
  openExplorer,
];

/** Past this the SDK closes the connection, so it is far above what the tools' own schemas accept. */
const MESSAGE_BYTES = 64 * 1024 * 1024;

/** Speaks MCP on standard input and output, and resolves when Claude Code has gone. */
export async function serveChannel(explorer: Explorer, options: ChannelOptions): Promise<void> {
  const mcp = new McpServer(
    { name: manifest.name, version: manifest.version },
    { capabilities: { experimental: { "claude/channel": {} } }, instructions: INSTRUCTIONS },
  );
  const routes = new Routes(explorer.dispatcher);
  for (const register of TOOLS) register(mcp, { explorer, page: options.page, routes });
  registerPrompts(mcp, explorer);
  if (options.relayPermissions) relayPermissions(mcp, explorer.approvals);

  mcp.server.oninitialized = () =>
    explorer.dispatcher.attach(({ content, meta }) => {
      routes.handOver(meta.question_id, "channel");
      return mcp.server.notification({ method: "notifications/claude/channel", params: { content, meta } });
    });

  const { promise: gone, resolve } = Promise.withResolvers<void>();
  // The SDK ignores end of input, which is all that we get when the client is killed.
  process.stdin.on("end", resolve);
  process.stdout.on("error", () => resolve());
  mcp.server.onclose = resolve;
  await mcp.connect(new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize: MESSAGE_BYTES }));
  await gone;
}
