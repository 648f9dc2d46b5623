import type { Claim, Dispatcher } from "../conversation/mod.ts";
import type { Route } from "../protocol/conversation.ts";

/** Knows by which route each question was last handed to Claude, so that a pick-up shows which one works. */
export class Routes {
  readonly #handedOver = new Map<string, Route>();

  constructor(private readonly dispatcher: Dispatcher) {}

  handOver(question: string, route: Route): void {
    this.#handedOver.set(question, route);
  }

  pickUp(question: string): Promise<Claim> {
    const route = this.#handedOver.get(question) ?? "pull";
    this.#handedOver.delete(question);
    return this.dispatcher.pickUp(question, route);
  }
}
