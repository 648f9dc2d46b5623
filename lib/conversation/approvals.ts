import type { Approval, ApprovalsPush } from "../protocol/conversation.ts";
import { type Feed, Listeners } from "../async/feed.ts";

type Verdict = NonNullable<Approval["sent"]>;

/** Claude Code does not say when the terminal answered first, so a card cannot wait for ever. */
const PENDING_MS = 5 * 60_000;
const SENT_MS = 4000;
const MOST_CARDS = 50;

interface Card {
  approval: Approval;
  respond(verdict: Verdict): Promise<void>;
  timer: ReturnType<typeof setTimeout>;
}

/** The tool approvals that Claude Code has relayed. Each takes one verdict. */
export class Approvals implements Disposable, Feed<ApprovalsPush> {
  readonly #cards = new Map<string, Card>();
  readonly #listeners = new Listeners<ApprovalsPush>();

  request(approval: Approval, respond: Card["respond"]): void {
    // What a card shows must not change under the user's pointer.
    if (this.#cards.has(approval.id)) return;
    if (this.#cards.size >= MOST_CARDS) this.dismiss([...this.#cards.keys()][0]);
    this.#show(approval, respond, PENDING_MS);
  }

  async decide(id: string, verdict: Verdict): Promise<void> {
    const card = this.#cards.get(id);
    if (!card || card.approval.sent) throw new Error("Cannot send the verdict: that request is no longer waiting");
    clearTimeout(card.timer);
    this.#show({ ...card.approval, sent: verdict }, card.respond, SENT_MS);
    await card.respond(verdict);
  }

  dismiss(id: string): void {
    clearTimeout(this.#cards.get(id)?.timer);
    this.#cards.delete(id);
    this.#listeners.tell(this.#push());
  }

  subscribe(listener: (push: ApprovalsPush) => void): Disposable {
    listener(this.#push());
    return this.#listeners.add(listener);
  }

  [Symbol.dispose](): void {
    for (const { timer } of this.#cards.values()) clearTimeout(timer);
  }

  #show(approval: Approval, respond: Card["respond"], lifetime: number): void {
    this.#cards.set(approval.id, { approval, respond, timer: setTimeout(() => this.dismiss(approval.id), lifetime) });
    this.#listeners.tell(this.#push());
  }

  #push(): ApprovalsPush {
    return { type: "approvals", approvals: [...this.#cards.values()].map(({ approval }) => approval) };
  }
}
