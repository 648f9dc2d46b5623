import { globSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Conversation, QuestionEvent } from "../conversation/mod.ts";
import type { Repo } from "../repo/mod.ts";
import { type Deliveries, eventElement } from "./deliveries.ts";

/** A channel that works starts a turn at once, so a session that stays idle for this long has none. */
const CHANNEL_GRACE_MS = 2000;

/**
 * What the mod is to do: submit a prompt, ask again after a wait, or ask again once a file is gone. Each of its calls
 * runs the user's tool hooks, and one that waited here would hold up Claude Code's exit, so it watches a file instead.
 */
export type PluginOrder = { prompt: string } | { waitMs: number } | { quietWhile: string };

interface Waiting {
  event: QuestionEvent;
  since: number;
}

/** The questions that the plugin's mod may have to deliver, because the channel is not known to work. */
export class PluginQueue implements Disposable {
  readonly #quietFile: string;
  #waiting: Waiting[] = [];

  constructor(
    { stateDir }: Repo,
    private readonly conversation: Conversation,
    private readonly deliveries: Deliveries,
  ) {
    this.#quietFile = join(stateDir, `${conversation.session}.quiet`);
    // If this server replaces one that was killed, the mod is still watching that one's file. Other mods just ask again.
    for (const name of globSync("*.quiet", { cwd: stateDir })) rmSync(join(stateDir, name), { force: true });
  }

  add(event: QuestionEvent): void {
    const others = this.#waiting.filter((each) => each.event.meta.question_id !== event.meta.question_id);
    this.#waiting = [...others, { event, since: Date.now() }];
    this.#wakePlugin();
  }

  /** The order for a session that has been idle for so long. */
  next(idleMs: number): PluginOrder {
    this.#waiting = this.#waiting.filter(({ event }) => this.#isDue(event));
    const [first] = this.#waiting;
    if (!first) {
      writeFileSync(this.#quietFile, "");
      return { quietWhile: this.#quietFile };
    }
    const waitMs = CHANNEL_GRACE_MS - Math.min(idleMs, Date.now() - first.since);
    if (waitMs > 0 && this.deliveries.settled !== "mod") return { waitMs };
    this.#waiting.shift();
    this.deliveries.handOver(first.event.meta.question_id, "mod");
    return { prompt: eventElement(first.event) };
  }

  [Symbol.dispose](): void {
    this.#wakePlugin();
  }

  #wakePlugin(): void {
    rmSync(this.#quietFile, { force: true });
  }

  #isDue({ meta }: QuestionEvent): boolean {
    if (this.deliveries.settled === "channel") return false;
    try {
      const { state, session } = this.conversation.find(meta.question_id).question;
      return (state === "queued" || state === "sent") && session === this.conversation.session;
    } catch {
      // The page reports a thread that cannot be read. It must not hold up the others.
      return false;
    }
  }
}
