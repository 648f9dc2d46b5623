// @ts-types="@modelcontextprotocol/sdk/server/mcp"
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as z from "zod";
import type { Explorer } from "../explorer.ts";
import { quotePath } from "../reports/quote.ts";
import type { Workspace } from "../workspace.ts";

export type { McpServer };

/** What the channel may do with the page, which it knows nothing else about. */
export interface PageOpener {
  open(): Promise<boolean>;
  /** A link that may be shown to Claude. */
  exposedLink(): string;
}

export interface ToolContext {
  workspace: Workspace;
  page: PageOpener;
  /** Turns the workspace to the worktree that Claude has entered, if it has. */
  catchUp(): Promise<void>;
}

interface ToolSpec<Shape extends z.ZodRawShape> {
  name: string;
  description: string;
  input: Shape;
  /** Claude Code defers a tool's definition unless it is marked. Mark those that answering a question takes. */
  alwaysLoad?: boolean;
  readOnly?: boolean;
  /** Returns the text for Claude. What it throws reaches Claude as an error result. */
  run(input: z.output<z.ZodObject<Shape>>, context: { explorer: Explorer; page: PageOpener }): Promise<string> | string;
}

export type Tool = (server: McpServer, context: ToolContext) => void;

/** Claude would otherwise take an answer about the user's worktree for one about its own. */
function worktreeNotice({ isApartFromClaude, current }: Workspace): string {
  if (!isApartFromClaude) return "";
  const root = quotePath(current.repo.root);
  return `The user has turned the explorer to the worktree ${root}. This is about that one, not yours.\n\n`;
}

export function defineTool<Shape extends z.ZodRawShape>(spec: ToolSpec<Shape>): Tool {
  const { name, description, alwaysLoad, readOnly = false } = spec;
  return (server, { workspace, page, catchUp }) => {
    const inputSchema: z.ZodType<z.output<z.ZodObject<Shape>>> = z.object(spec.input);
    const _meta = alwaysLoad ? { "anthropic/alwaysLoad": true } : undefined;
    server.registerTool<z.ZodRawShape, typeof inputSchema>(
      name,
      { description, inputSchema, annotations: { readOnlyHint: readOnly }, _meta },
      async (input) => {
        await catchUp();
        const notice = worktreeNotice(workspace);
        const text = await spec.run(input, { explorer: workspace.current, page });
        return { content: [{ type: "text", text: notice + text }] };
      },
    );
  };
}

export const questionId = z.string().max(100).describe("The event's question_id");
export const limit = z.int().min(200).max(14_000).optional().describe("Tokens the result may take (2000)");
