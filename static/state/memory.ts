import { effect, type Signal, signal } from "@preact/signals";
import { coalesce } from "../../lib/async/serial.ts";
import type { Backend } from "../backend/backend.ts";

/** Drafts, preferences and the last view, which the server keeps from one session to the next. */
export class Memory {
  readonly #values = new Map<string, Signal<string>>();
  /** Changed here and not yet stored. They survive a lost connection, and win over what the server has. */
  readonly #unsaved = new Set<string>();
  readonly #recalled = Promise.withResolvers<void>();
  readonly recalled = this.#recalled.promise;

  constructor(private readonly backend: Backend) {
    effect(() => {
      if (backend.connection.value !== "open") return;
      backend.request("recall", {}).then((stored) => {
        for (const [key, value] of Object.entries(stored)) if (this.#isUntouched(key)) this.#signal(key).value = value;
      }).finally(() => {
        this.#recalled.resolve();
        this.#save();
      });
    });
  }

  get(key: string): string {
    return this.#signal(key).value;
  }

  set(key: string, value: string): void {
    this.#signal(key).value = value;
    this.#unsaved.add(key);
    this.#save();
  }

  #isUntouched(key: string): boolean {
    return !this.#unsaved.has(key) && this.#signal(key).peek() === "";
  }

  #signal(key: string): Signal<string> {
    const value = this.#values.get(key) ?? signal("");
    this.#values.set(key, value);
    return value;
  }

  readonly #save = coalesce(async () => {
    for (const key of [...this.#unsaved]) {
      this.#unsaved.delete(key);
      await this.backend.request("remember", { key, value: this.#signal(key).peek() }).catch(() =>
        this.#unsaved.add(key)
      );
    }
  });
}
