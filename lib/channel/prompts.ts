// @ts-types="@modelcontextprotocol/sdk/server/mcp"
import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Explorer } from "../explorer.ts";
import { ROOT } from "../protocol/paths.ts";
import { count } from "../text/words.ts";
import { noteRequest } from "../protocol/notes.ts";
import { quotePath } from "../reports/subject_context.ts";

/** The whole job of writing the notes, for a user who asks in the terminal. */
export async function notesJob(explorer: Explorer): Promise<string> {
  const plan = await explorer.notes.plan();
  const due = plan.filter(({ done }) => !done).map(({ subject }) => subject);
  if (due.length === 0) return `All ${plan.length} architecture notes are fresh. Tell the user so, and write nothing.`;
  const part = due.find((subject) => subject !== ROOT);
  return [
    `Write this repo's architecture notes: ${count(due.length, "note")}, with ${
      plan.length - due.length
    } fresh and skipped. Tell the user that count first.`,
    "For each subject in order, call describe and read_notes, read its key files, and call write_panel with a summary:",
    ...due.map((subject, place) => `${place + 1}. ${quotePath(subject)}`),
    ...due.includes(ROOT) ? [`For ".": ${noteRequest(ROOT)}`] : [],
    ...part ? [`For each part: ${noteRequest(part)}`] : [],
  ].join("\n");
}

export function registerPrompts(server: McpServer, explorer: Explorer): void {
  server.registerPrompt(
    "write_architecture_notes",
    { description: "Write an overview and one note per main part, skipping those that are fresh" },
    async () => ({ messages: [{ role: "user", content: { type: "text", text: await notesJob(explorer) } }] }),
  );
}
