import type { Conversation, QuestionEvent } from "../conversation/mod.ts";
import type { Routes } from "./routes.ts";

/** A channel that works starts a turn at once, so a session that stays idle for this long has none. */
const CHANNEL_GRACE_MS = 2000;

/** Claude Code logs every call, so one that finds nothing waits. This is far below its limit for a silent tool. */
const POLL_MS = 50_000;

/** The questions that the plugin's mod may have to deliver, because the channel is not known to work. */
export class ModQueue {
  #waiting: { event: QuestionEvent; since: number }[] = [];
  #wake?: () => void;

  constructor(private readonly conversation: Conversation, private readonly routes: Routes) {}

  add(event: QuestionEvent): void {
    const others = this.#waiting.filter((each) => each.event.meta.question_id !== event.meta.question_id);
    this.#waiting = [...others, { event, since: Date.now() }];
    this.#wake?.();
  }

  /** The next question for a session that has been idle for so long, or nothing: the mod then asks again. */
  async poll(idleMs: number): Promise<QuestionEvent | undefined> {
    const waited = this.#first() === undefined;
    if (waited) await this.#arrival();
    const first = this.#first();
    if (!first) return undefined;
    const channelHadItsChance = !waited && Math.min(idleMs, Date.now() - first.since) >= CHANNEL_GRACE_MS;
    if (this.routes.settled !== "mod" && !channelHadItsChance) return undefined;
    this.#waiting.shift();
    this.routes.handOver(first.event.meta.question_id, "mod");
    return first.event;
  }

  #first(): { event: QuestionEvent; since: number } | undefined {
    while (this.#waiting.length > 0 && !this.#isDue(this.#waiting[0].event)) this.#waiting.shift();
    return this.#waiting[0];
  }

  #isDue({ meta }: QuestionEvent): boolean {
    if (this.routes.settled === "channel") return false;
    try {
      const { state, session } = this.conversation.find(meta.question_id).question;
      return (state === "queued" || state === "sent") && session === this.conversation.session;
    } catch {
      // The page reports a thread that cannot be read. It must not hold up the others.
      return false;
    }
  }

  async #arrival(): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const timer = setTimeout(resolve, POLL_MS);
    // Only the newest call is woken: an older one was given up, and its answer would go nowhere.
    this.#wake = resolve;
    await promise;
    clearTimeout(timer);
  }
}
