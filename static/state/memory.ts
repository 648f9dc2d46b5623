import { batch, effect, type Signal, signal } from "@preact/signals";
import * as z from "zod";
import { coalesce } from "../../lib/async/serial.ts";
import {
  isTypedText,
  type MemoryChange,
  memoryChangeSchema,
  RECEIPT,
  seal,
  unseal,
} from "../../lib/protocol/drafts.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Backend } from "../backend/backend.ts";

const HANDOVER_RETRY_MS = 1000;
const UNSAVED_KEY = "unsaved";

/** Drafts, preferences and the last view. The server keeps them between sessions, and the same in every tab. */
export class Memory {
  /** Every key that has or had a value. */
  readonly keys = signal<string[]>([]);
  readonly #values = new Map<string, Signal<string>>();
  /** For each key that was changed here and is not stored yet, the stored value that it was changed from. */
  readonly #bases = new Map<string, string>();
  readonly #recalled = Promise.withResolvers<void>();
  readonly recalled = this.#recalled.promise;
  #handoverSecret?: string;

  constructor(private readonly backend: Backend) {
    if (!backend.live) {
      this.#recalled.resolve();
      return;
    }
    this.#keepAcrossReloads();
    effect(() => {
      if (backend.connection.value === "open") this.#recall();
      if (backend.connection.value !== "lost") return;
      const timer = setInterval(this.#handOver, HANDOVER_RETRY_MS);
      return () => clearInterval(timer);
    });
  }

  get(key: string): string {
    return this.#signal(key).value;
  }

  set(key: string, value: string): void {
    if (!this.#bases.has(key)) this.#bases.set(key, this.#signal(key).peek());
    this.#show(key, value);
    if (this.backend.live) this.#save();
  }

  receive(push: Push): void {
    if (push.type === "hello") this.#handoverSecret = push.handoverSecret;
    if (push.type === "memory" && !this.#bases.has(push.key)) this.#show(push.key, push.value);
  }

  #signal(key: string): Signal<string> {
    const value = this.#values.get(key) ?? signal("");
    this.#values.set(key, value);
    return value;
  }

  #show(key: string, value: string): void {
    this.#signal(key).value = value;
    if (value && !this.keys.peek().includes(key)) this.keys.value = [...this.keys.peek(), key];
  }

  #unsaved(): MemoryChange[] {
    return [...this.#bases].map(([key, base]) => ({ key, base, value: this.#signal(key).peek() }));
  }

  #unsavedText(): MemoryChange[] {
    return this.#unsaved().filter(({ key }) => isTypedText(key));
  }

  /** A change has been stored. If there was more typing meanwhile, that is the next change. */
  #settle({ key, value }: MemoryChange, stored: string): void {
    if (this.#signal(key).peek() !== value) this.#bases.set(key, value);
    else {
      this.#bases.delete(key);
      this.#show(key, stored);
    }
  }

  async #recall(): Promise<void> {
    const stored = await this.backend.request("recall", {}).catch(() => undefined);
    const keys = stored ? new Set([...this.keys.peek(), ...Object.keys(stored)]) : [];
    batch(() => {
      for (const key of keys) if (!this.#bases.has(key)) this.#show(key, stored?.[key] ?? "");
    });
    this.#recalled.resolve();
    this.#save();
  }

  readonly #save = coalesce(async () => {
    for (const change of this.#unsaved()) {
      // A change that fails stays unsaved, and goes with the next change or connection.
      const stored = await this.backend.request("remember", change).catch(() => undefined);
      if (stored !== undefined) this.#settle(change, stored);
    }
  });

  /** The next explorer has another port, and listens on this one only for the text that was typed meanwhile. */
  readonly #handOver = coalesce(async () => {
    const [changes, secret] = [this.#unsavedText(), this.#handoverSecret];
    if (changes.length === 0 || !secret) return;
    const body = await seal(JSON.stringify(changes), secret);
    const answer = await fetch("drafts", { method: "POST", body })
      .then(async (response) => unseal(await response.arrayBuffer(), secret)).catch(() => undefined);
    if (answer === RECEIPT) { for (const change of changes) this.#settle(change, change.value); }
  });

  #keepAcrossReloads(): void {
    const kept = z.array(memoryChangeSchema).catch([]).parse(JSON.parse(sessionStorage.getItem(UNSAVED_KEY) ?? "[]"));
    sessionStorage.removeItem(UNSAVED_KEY);
    for (const { key, value, base } of kept) {
      this.#bases.set(key, base);
      this.#show(key, value);
    }
    addEventListener("pagehide", () => sessionStorage.setItem(UNSAVED_KEY, JSON.stringify(this.#unsavedText())));
    addEventListener("beforeunload", (event) => {
      if (this.backend.connection.peek() !== "open" && this.#unsavedText().length > 0) event.preventDefault();
    });
  }
}
