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
export class ClaudeFollower implements Disposable {
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(private readonly mcp: McpServer, private readonly workspace: Workspace) {
    this.#timer = setInterval(() => workspace.openPages > 0 && this.catchUp(), POLL_MS);
  }

  readonly catchUp: () => Promise<void> = coalesce(async () => {
    const { server } = this.mcp;
    if (!server.getClientCapabilities()?.roots) return;
    try {
      const { roots: [first] } = await server.listRoots(undefined, { timeout: TIMEOUT_MS });
      if (first) await this.workspace.follow(fileURLToPath(first.uri));
    } catch {
      // The workspace stays where it is, and the page still offers every worktree.
    }
  });

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }
}
