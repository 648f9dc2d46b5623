import type { Conversation, Dispatcher } from "../conversation/mod.ts";
import { clip } from "../text/words.ts";
import { LIMITS } from "../protocol/limits.ts";

/**
 * Follows Claude Code's turns through the plugin's hooks, to save an answer that Claude gave only in the terminal. A
 * turn's last text counts only when the turn can have been about nothing else; in doubt the question stays open.
 */
export class TerminalAnswers {
  /** When each prompt came since the last stop. A turn that is interrupted has no stop. */
  #prompts: number[] = [];
  #acknowledged: { question: string; turn: string }[] = [];

  constructor(private readonly conversation: Conversation, private readonly dispatcher: Dispatcher) {}

  prompted(): void {
    this.#prompts.push(Date.now());
    this.#acknowledged = [];
  }

  acknowledged(question: string, turn: string): void {
    this.#acknowledged.push({ question, turn });
  }

  async stopped(turn: string, text: string): Promise<void> {
    const prompts = this.#prompts.splice(0);
    const ofThisTurn = this.#acknowledged.splice(0).filter((each) => each.turn === turn);
    const ids = [...new Set(ofThisTurn.map(({ question }) => question))];
    if (ids.length !== 1 || prompts.length > 1 || text.trim() === "") return;
    const { id, state, session, askedAt } = this.conversation.find(ids[0]).question;
    const cutIntoOtherWork = prompts.some((time) => time < askedAt);
    if (state !== "picked_up" || session !== this.conversation.session || cutIntoOtherWork) return;
    await this.dispatcher.reply(id, clip(text, LIMITS.reply), true);
  }
}
