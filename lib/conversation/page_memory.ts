import * as z from "zod";
import { Listeners } from "../async/feed.ts";
import { type MemoryChange, type MemoryPush, mergeChange } from "../protocol/drafts.ts";
import { jsonParser } from "../protocol/parse.ts";
import { type Repo, StateFile } from "../repo/mod.ts";

/** Drafts and the last view. The browser cannot keep them: each process has a new port, and so new storage. */
export class PageMemory {
  readonly changes = new Listeners<MemoryPush>();
  readonly #file: StateFile<Record<string, string>>;

  constructor(repo: Repo) {
    this.#file = new StateFile(repo, "page", jsonParser(z.record(z.string(), z.string())));
  }

  recall(): Record<string, string> {
    return this.#file.read() ?? {};
  }

  /** Returns what is stored now. An empty value forgets the key. */
  async remember(change: MemoryChange): Promise<string> {
    const { key } = change;
    const { [key]: value = "" } = await this.#file.update(({ [key]: stored = "", ...others } = {}) => {
      const merged = mergeChange(change, stored);
      return merged ? { ...others, [key]: merged } : others;
    });
    this.changes.tell({ type: "memory", key, value });
    return value;
  }
}
