import { globSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventElement } from "../conversation/mod.ts";
import type { Explorer } from "../explorer.ts";
import type { Question } from "../protocol/conversation.ts";

/** A channel that works starts a turn at once, so a session that stays idle for this long has none. */
const CHANNEL_GRACE_MS = 2000;

/**
 * What the mod is to do: submit a prompt, ask again after a wait, or ask again once a file is gone. It watches a file
 * because polling would run the user's tool hooks each time, and a long poll would hold up Claude Code's exit.
 */
type PluginOrder = { prompt: string; question: string } | { waitMs: number } | { quietWhile: string };

/** Hands the plugin's mod the questions that it has to deliver, because the channel is not known to work. */
export class PluginQueue implements Disposable {
  readonly #quietFile: string;
  readonly #listening: Disposable;

  constructor(private readonly explorer: Pick<Explorer, "repo" | "conversation" | "dispatcher">) {
    const { repo: { stateDir }, conversation } = explorer;
    this.#quietFile = join(stateDir, `${conversation.session}.quiet`);
    // If this server replaces one that was killed, the mod is still watching that one's file. Other mods just ask again.
    for (const name of globSync("*.quiet", { cwd: stateDir })) rmSync(join(stateDir, name), { force: true });
    this.#listening = conversation.changes.add(({ questions }) => {
      if (questions.some((question) => this.#isDue(question))) this.#wakePlugin();
    });
  }

  /** What to do in a session that has been idle for `idleMs`. `dropped` is a question whose prompt started no turn. */
  async next(idleMs: number, dropped?: string): Promise<PluginOrder> {
    const { conversation, dispatcher } = this.explorer;
    // The page reports a thread that cannot be read. It must not hold up the others.
    if (dropped) await conversation.markSent(dropped).catch(() => {});
    const first = conversation.pending().find(({ question }) => this.#isDue(question));
    if (!first) {
      writeFileSync(this.#quietFile, "");
      return { quietWhile: this.#quietFile };
    }
    const { id, since, transport } = first.question;
    const waitMs = CHANNEL_GRACE_MS - Math.min(idleMs, Date.now() - since);
    if (waitMs > 0 && transport !== undefined && dispatcher.transport !== "mod") return { waitMs };
    const prompt = eventElement(await dispatcher.eventFor(first));
    await conversation.markSent(id, "mod");
    return { prompt, question: id };
  }

  [Symbol.dispose](): void {
    this.#listening[Symbol.dispose]();
    this.#wakePlugin();
  }

  #wakePlugin(): void {
    rmSync(this.#quietFile, { force: true });
  }

  #isDue({ state, session, transport }: Question): boolean {
    const { conversation, dispatcher } = this.explorer;
    return state === "sent" && session === conversation.session && transport !== "mod" &&
      dispatcher.transport !== "channel";
  }
}
