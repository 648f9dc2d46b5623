import * as z from "zod";
import { type Claim, type Dispatcher, eventElement } from "../../conversation/mod.ts";
import { count, firstOf } from "../../text/words.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { defineTool, questionId } from "../tool.ts";

/** Claude Code moves a result of over about 50,000 characters to a file. */
const PENDING_CHARACTERS = 30_000;

const CLAIMS: Record<Claim, string> = {
  claimed: "Picked up. Answer with reply or write_panel, and pass this question_id.",
  ours: "Already taken, by you, and not yet answered. Answer it once; do not start again if you are working on it.",
  taken: "Already taken by another session. Do not answer it.",
  answered: "Already taken and answered. Do not answer it again.",
  withdrawn: "The user withdrew this question. Do not answer it.",
};

/** Picks a question up for a tool that answers it, and refuses one that was withdrawn. */
export async function pickUpToAnswer(dispatcher: Dispatcher, id: string): Promise<void> {
  if (await dispatcher.pickUp(id) === "withdrawn") throw new Error(CLAIMS.withdrawn);
}

export const acknowledge = defineTool({
  name: "acknowledge",
  description: "Your first call for every explorer question. Shows the user that you have it, or tells you to drop it.",
  input: { question_id: questionId },
  alwaysLoad: true,
  run: async ({ question_id }, { explorer }) => CLAIMS[await explorer.dispatcher.pickUp(question_id)],
});

export const reply = defineTool({
  name: "reply",
  description: "Answer an explorer question in its thread. Lead with the answer, and cite code as " +
    "[`name`](path#L10-L24). For an explanation worth keeping, use write_panel.",
  input: { question_id: questionId, markdown: z.string().min(1).max(LIMITS.reply) },
  alwaysLoad: true,
  async run({ question_id, markdown }, { explorer: { dispatcher } }): Promise<string> {
    await pickUpToAnswer(dispatcher, question_id);
    const citations = await dispatcher.reply(question_id, markdown);
    const faults = Object.values(citations).flatMap(({ path, problem }) => problem ? [`${path}: ${problem}`] : []);
    if (faults.length === 0) return "Shown in the thread.";
    return `Shown in the thread, with these citations marked as not holding. Send a short correction:\n- ${
      firstOf(faults, 20).join("\n- ")
    }`;
  },
});

export const pendingQuestions = defineTool({
  name: "pending_questions",
  description: "List the explorer questions that are still unanswered, oldest first, each with its context. " +
    "Acknowledge and answer them one at a time.",
  input: {},
  readOnly: true,
  async run(_, { explorer }): Promise<string> {
    const pending = explorer.conversation.pending();
    const shown: string[] = [];
    for (const turn of pending) {
      if (shown.join("").length > PENDING_CHARACTERS) break;
      shown.push(eventElement(await explorer.dispatcher.eventFor(turn)));
      // This only records the transport, so a failure, as on a full disk, must not hide the questions.
      await explorer.conversation.markSent(turn.question.id, "pull").catch(() => {});
    }
    const rest = pending.length > shown.length
      ? [`Call again after these for the other ${pending.length - shown.length}.`]
      : [];
    return [`${count(pending.length, "unanswered question")}.`, ...shown, ...rest].join("\n\n");
  },
});
