import type { Claim, Dispatcher, QuestionEvent } from "../conversation/mod.ts";
import type { Transport } from "../protocol/conversation.ts";

/**
 * Knows by which transport each question was last handed to Claude, so that a pick-up shows which one works. Nothing else
 * does: Claude Code drops a channel event in silence.
 */
export class Deliveries {
  readonly #handedOver = new Map<string, Transport>();
  #settled?: Exclude<Transport, "pull">;

  constructor(private readonly dispatcher: Dispatcher) {}

  /** The first transport that brought Claude a question unasked. From then on the session uses no other. */
  get settled(): Exclude<Transport, "pull"> | undefined {
    return this.#settled;
  }

  handOver(question: string, transport: Transport): void {
    this.#handedOver.set(question, transport);
  }

  async pickUp(question: string): Promise<Claim> {
    const transport = this.#handedOver.get(question) ?? "pull";
    this.#handedOver.delete(question);
    const claim = await this.dispatcher.pickUp(question, transport);
    if (claim === "claimed" && transport !== "pull") this.#settled ??= transport;
    return claim;
  }
}

/** An event as Claude Code shows one from the channel, for the transports that carry plain text. */
export function eventElement({ content, meta }: QuestionEvent): string {
  return `<channel question_id="${meta.question_id}" subject="${meta.subject}" origin="${meta.origin}">\n${content}\n</channel>`;
}
