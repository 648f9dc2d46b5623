import type { Explorer } from "../explorer.ts";
import { PART_REQUEST, type PlannedNote } from "../protocol/notes.ts";
import { formatSubject } from "../protocol/subject.ts";
import { quotePath } from "../reports/quote.ts";
import type { McpServer, ToolContext } from "./tool.ts";

function planLine({ subject, reason, request }: PlannedNote): string {
  const task = request === PART_REQUEST ? "A part." : JSON.stringify(request);
  return `${quotePath(formatSubject(subject))} (${reason}). ${task}`;
}

/** The whole job of writing the notes, for a user who asks in the terminal. */
export async function notesJob({ notes }: Explorer): Promise<string> {
  const plan = await notes.plan();
  const { main = [], others = [] } = Object.groupBy(
    plan.filter(({ state }) => state === "missing"),
    ({ suggested }) => suggested ? "main" : "others",
  );
  const stale = (await notes.stale()).map(({ subject, request }) =>
    `${quotePath(formatSubject(subject))}. ${JSON.stringify(request)}`
  );
  const due = [...main.map(planLine), ...stale];
  if (due.length + others.length === 0) return "Every architecture note is fresh. Tell the user so, and write nothing.";
  return [
    "Write this repo's architecture notes. Show the user this plan first. Write the numbered ones in order, unless " +
    "they have named others.",
    "For each subject, call describe, read its key files and docs, and call write_panel with a summary, or mend_panel " +
    "to refresh one. read_notes lists the notes to link to.",
    ...due.map((line, place) => `${place + 1}. ${line}`),
    ...others.length > 0 ? ["Only if the user wants them:", ...others.map((note) => `- ${planLine(note)}`)] : [],
    `For each part: ${PART_REQUEST}`,
  ].join("\n");
}

export function registerPrompts(server: McpServer, { workspace, catchUp }: ToolContext): void {
  server.registerPrompt(
    "write_architecture_notes",
    { description: "Write an overview, the main parts and flows, and refresh the notes that are stale" },
    async () => {
      await catchUp();
      return { messages: [{ role: "user", content: { type: "text", text: await notesJob(workspace.current) } }] };
    },
  );
}
