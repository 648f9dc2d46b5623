import * as z from "zod";
import { PluginQueue } from "../plugin_queue.ts";
import { notesJob } from "../prompts.ts";
import { StatusLine } from "../status_line.ts";
import { TerminalAnswers } from "../terminal_answers.ts";
import { defineTool, type McpServer, questionId, type ToolContext } from "../tool.ts";

const notesJobTool = defineTool({
  name: "notes_job",
  description: "Get the steps for writing this repo's architecture notes, when the user asks for them.",
  input: {},
  readOnly: true,
  run: (_, { explorer }) => notesJob(explorer),
});

/** Claude Code fills in an empty string for a field that the hook's event lacks. */
const field = z.string().default("");

const hookInput = {
  event: z.enum(["UserPromptSubmit", "PostToolUse", "Stop"]),
  turn: field,
  question_id: field,
  agent: field,
  text: field,
};

/**
 * Adds the tools that the files in plugin/ call. The mod and the hooks call theirs in every session, so unlike Claude's
 * tools they start no scan.
 */
export function servePlugin(server: McpServer, context: ToolContext): Disposable {
  const resources = new DisposableStack();
  const queue = resources.use(new PluginQueue(context.workspace.home));
  const statusFile = resources.use(new StatusLine(context.workspace)).file;
  const { conversation, dispatcher } = context.workspace.home;
  const answers = new TerminalAnswers(conversation, dispatcher);
  const description = "For the plugin's own use. Never call it.";
  notesJobTool(server, context);

  const pollInput = { idle_ms: z.number(), dropped: questionId.optional() };
  server.registerTool("plugin_poll", { description, inputSchema: pollInput }, async ({ idle_ms, dropped }) => (
    { content: [{ type: "text", text: JSON.stringify({ ...await queue.next(idle_ms, dropped), statusFile }) }] }
  ));

  server.registerTool("plugin_hook", { description, inputSchema: hookInput }, async (hook) => {
    if (hook.event === "UserPromptSubmit") answers.prompted();
    else if (hook.event === "Stop") await answers.stopped(hook.turn, hook.text);
    else if (hook.agent === "") answers.acknowledged(hook.question_id, hook.turn);
    return { content: [] };
  });
  return resources;
}
