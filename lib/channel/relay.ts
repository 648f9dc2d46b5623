import * as z from "zod";
import type { Approvals } from "../conversation/mod.ts";
import type { McpServer } from "./tool.ts";

const permissionRequest = z.object({
  method: z.literal("notifications/claude/channel/permission_request"),
  params: z.object({
    request_id: z.string().min(1).max(300),
    tool_name: z.string(),
    description: z.string(),
    input_preview: z.string(),
  }),
});

/** Turns Claude Code's permission prompts into cards, and each card's verdict into its own message. */
export function relayPermissions({ server }: McpServer, approvals: Approvals): void {
  server.registerCapabilities({ experimental: { "claude/channel/permission": {} } });
  server.setNotificationHandler(
    permissionRequest,
    ({ params: { request_id, tool_name, description, input_preview } }) => {
      approvals.request(
        { id: request_id, tool: tool_name, description, preview: input_preview },
        (behavior) =>
          server.notification({ method: "notifications/claude/channel/permission", params: { request_id, behavior } }),
      );
    },
  );
}
