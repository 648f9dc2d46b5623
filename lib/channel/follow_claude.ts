import { fileURLToPath } from "node:url";
import { coalesce } from "../async/serial.ts";
import type { Workspace } from "../workspace.ts";
import type { McpServer } from "./tool.ts";

const POLL_MS = 2000;
const TIMEOUT_MS = 2000;

/**
 * Keeps the workspace in the worktree that Claude works in. Claude Code's first root is that folder, but it sends no
 * notice when that changes. So it is asked before each tool call, and now and then while a page is open.
 */
export function followClaude({ server }: McpServer, workspace: Workspace): Disposable & { catchUp(): Promise<void> } {
  const catchUp = coalesce(async () => {
    if (!server.getClientCapabilities()?.roots) return;
    try {
      const { roots: [first] } = await server.listRoots(undefined, { timeout: TIMEOUT_MS });
      if (first) await workspace.follow(fileURLToPath(first.uri));
    } catch {
      // The workspace stays where it is, and the page still offers every worktree.
    }
  });
  const timer = setInterval(() => workspace.openPages > 0 && catchUp(), POLL_MS);
  return { catchUp, [Symbol.dispose]: () => clearInterval(timer) };
}
