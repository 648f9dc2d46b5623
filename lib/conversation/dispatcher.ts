import { Listeners } from "../async/feed.ts";
import { Serial } from "../async/serial.ts";
import { checkCitations, remember } from "../panels/mod.ts";
import { citationsIn } from "../protocol/citations.ts";
import type { Obstacle, SessionState, Transport } from "../protocol/conversation.ts";
import type { Panel } from "../protocol/panel.ts";
import { isRepo } from "../protocol/subject.ts";
import type { Claim, Conversation, NewQuestion, Turn } from "./conversation.ts";
import { eventFor, type QuestionEvent, type Tree } from "./event.ts";

/** Hands an event to Claude Code's channel. Nothing says whether it arrived. */
type Deliver = (event: QuestionEvent) => Promise<void>;

/**
 * Gets questions to Claude, and its replies into their threads. A question is stored first and pushed second, in the
 * order of asking. How far it has come is recorded in the stored question, and nowhere else.
 */
export class Dispatcher {
  /** Told when `state()` changes. */
  readonly changes = new Listeners<void>();
  readonly #serial = new Serial();
  #deliver?: Deliver;
  #transport?: Transport;
  #findObstacles?: () => Promise<Obstacle[]>;

  constructor(private readonly conversation: Conversation, public tree: Tree) {}

  /** The transport that is known to work. Only a pick-up shows that: Claude Code drops a channel event in silence. */
  get transport(): Transport | undefined {
    return this.#transport;
  }

  state(): SessionState {
    const { conversation, transport } = this;
    return { id: conversation.session, attached: this.#deliver !== undefined, transport, peers: conversation.peers() };
  }

  /** Claude Code has connected. Earlier questions wait until the user resends them or Claude asks for them. */
  attach(deliver: Deliver, findObstacles?: () => Promise<Obstacle[]>): void {
    this.#deliver = deliver;
    this.#findObstacles = findObstacles;
    this.changes.tell();
  }

  /** What is known to keep questions from the attached Claude Code. */
  async obstacles(): Promise<Obstacle[]> {
    return await this.#findObstacles?.() ?? [];
  }

  /** Resolves once the question is stored. */
  async ask(question: NewQuestion): Promise<Turn> {
    const turn = await this.conversation.add(question);
    if (question.thread === undefined && !isRepo(question.subject)) this.#rememberSubject(turn);
    this.#push(turn.question.id);
    return turn;
  }

  async resend(id: string): Promise<void> {
    await this.conversation.requeue(id);
    this.#push(id);
  }

  async pickUp(id: string): Promise<Claim> {
    const claim = await this.conversation.claim(id);
    if (claim === "claimed" && (this.#transport ?? "pull") === "pull") {
      this.#transport = this.conversation.find(id).question.transport;
      this.changes.tell();
    }
    return claim;
  }

  /** Stores a reply with the code that it cites, and returns how its citations stand. */
  async reply(id: string, markdown: string, fromTerminal?: boolean): Promise<Panel["citations"]> {
    const citations = citationsIn(markdown);
    // If the repo cannot be scanned, the reply is still worth keeping.
    const code = citations.length > 0 ? await this.tree.panels.code().catch(() => undefined) : undefined;
    const memory = code && await remember(code, { citations });
    await this.conversation.answer(id, { kind: "markdown", markdown, fromTerminal, memory });
    return code ? await checkCitations(code, citations) : {};
  }

  /** The citations of a stored answer, against today's code. */
  async checkReply(id: string, place: number): Promise<Panel["citations"]> {
    const answer = this.conversation.find(id).question.answers[place];
    if (answer?.kind !== "markdown") return {};
    return await checkCitations(await this.tree.panels.code(), citationsIn(answer.markdown), answer.memory);
  }

  eventFor(turn: Turn): Promise<QuestionEvent> {
    return eventFor(this.tree, turn);
  }

  #rememberSubject({ thread: { id, subject } }: Turn): void {
    this.#serial.run(async () => {
      await this.conversation.set(id, { memory: await remember(await this.tree.panels.scannedCode(), { subject }) });
    }).catch(() => {/* The thread then follows its subject through git alone. */});
  }

  #push(id: string): void {
    const { conversation } = this;
    const deliver = this.#deliver;
    if (!deliver) return;
    this.#serial.run(async () => {
      if (this.#transport === "mod") return await conversation.markSent(id);
      const event = await this.eventFor(conversation.find(id));
      // It may have been withdrawn or pulled while the repo was being scanned.
      if (conversation.find(id).question.state !== "queued") return;
      await deliver(event);
      await conversation.markSent(id, "channel");
    }).catch((error) => console.error(`Cannot send question ${id}, so it stays queued:`, error));
  }
}
