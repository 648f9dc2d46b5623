import type { Claim, Dispatcher, QuestionEvent } from "../conversation/mod.ts";
import type { Route } from "../protocol/conversation.ts";

/**
 * Knows by which route each question was last handed to Claude, so that a pick-up shows which one works. Nothing else
 * does: Claude Code drops a channel event in silence.
 */
export class Routes {
  readonly #handedOver = new Map<string, Route>();
  #settled?: Exclude<Route, "pull">;

  constructor(private readonly dispatcher: Dispatcher) {}

  /** The first route that brought Claude a question unasked. From then on the session uses no other. */
  get settled(): Exclude<Route, "pull"> | undefined {
    return this.#settled;
  }

  handOver(question: string, route: Route): void {
    this.#handedOver.set(question, route);
  }

  async pickUp(question: string): Promise<Claim> {
    const route = this.#handedOver.get(question) ?? "pull";
    this.#handedOver.delete(question);
    const claim = await this.dispatcher.pickUp(question, route);
    if (claim === "claimed" && route !== "pull") this.#settled ??= route;
    return claim;
  }
}

/** An event as Claude Code shows one from the channel, for the routes that carry plain text. */
export function eventElement({ content, meta }: QuestionEvent): string {
  return `<channel question_id="${meta.question_id}" subject="${meta.subject}" origin="${meta.origin}">\n${content}\n</channel>`;
}
