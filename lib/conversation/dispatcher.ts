import type { LiveGraph } from "../graph/mod.ts";
import { Serial } from "../async/serial.ts";
import type { Panels, PanelWriter } from "../panels/mod.ts";
import type { SessionState, Transport } from "../protocol/conversation.ts";
import { Listeners } from "../async/feed.ts";
import type { Repo } from "../repo/mod.ts";
import type { Claim, Conversation, NewQuestion, Turn } from "./conversation.ts";
import { eventFor, type QuestionEvent } from "./event.ts";

/** Hands an event to Claude Code. Nothing says whether it arrived. */
export type Deliver = (event: QuestionEvent) => Promise<void>;

/** Gets questions to Claude: each is stored first and pushed second, in the order in which they were asked. */
export class Dispatcher {
  /** Told when `state()` changes. */
  readonly changes = new Listeners<void>();
  readonly #serial = new Serial();
  #deliver?: Deliver;
  #transport?: Transport;

  constructor(
    private readonly repo: Repo,
    private readonly conversation: Conversation,
    private readonly graph: LiveGraph,
    private readonly panels: Panels,
    private readonly writer: PanelWriter,
  ) {}

  state(): SessionState {
    const { conversation } = this;
    return {
      id: conversation.session,
      attached: this.#deliver !== undefined,
      transport: this.#transport,
      peers: conversation.peers(),
    };
  }

  /** Claude Code has connected. Questions from before are not sent: the user offers them, or Claude pulls them. */
  attach(deliver: Deliver): void {
    this.#deliver = deliver;
    this.changes.tell();
  }

  /** Resolves once the question is stored. */
  async ask(question: NewQuestion): Promise<Turn> {
    return this.#push(await this.conversation.add(question));
  }

  async resend(id: string): Promise<void> {
    this.#push(await this.conversation.requeue(id));
  }

  /** Claude has the question, which shows that the transport it came by works. */
  async pickUp(id: string, transport: Transport): Promise<Claim> {
    const claim = await this.conversation.claim(id);
    if (claim === "claimed" && transport !== this.#transport) {
      this.#transport = transport;
      this.changes.tell();
    }
    return claim;
  }

  async eventFor({ thread, question }: Turn): Promise<QuestionEvent> {
    // A failed scan is shown in the page; the question is still worth asking.
    const index = await this.graph.lastScan().then(({ index }) => index, () => undefined);
    const panel = await this.panels.find(thread.subject);
    if (panel) this.writer.markSeen(panel);
    return eventFor(thread, question, { index, panel, root: this.repo.root });
  }

  #push(turn: Turn): Turn {
    const deliver = this.#deliver;
    const { id } = turn.question;
    if (!deliver) return turn;
    this.#serial.run(async () => {
      const event = await this.eventFor(turn);
      // It may have been withdrawn or pulled while the repo was being scanned.
      if (this.conversation.find(id).question.state !== "queued") return;
      await deliver(event);
      await this.conversation.markSent(id);
    }).catch((error) => console.error(`Cannot send question ${id}, so it stays queued:`, error));
    return turn;
  }
}
