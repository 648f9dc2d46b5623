import * as z from "zod";
import { Listeners } from "../async/feed.ts";
import { Serial } from "../async/serial.ts";
import { type MemoryChange, type MemoryPush, mergeChange } from "../protocol/drafts.ts";
import { parseJson } from "../protocol/parse.ts";
import { JsonFolder, type Repo, withLock, writeAtomically } from "../repo/mod.ts";

const memorySchema = z.record(z.string(), z.string());

/** Drafts and the last view. The browser cannot keep them: each process has a new port, and so new storage. */
export class PageMemory {
  readonly changes = new Listeners<MemoryPush>();
  readonly #files: JsonFolder<Record<string, string>>;
  readonly #serial = new Serial();

  constructor(private readonly repo: Repo) {
    this.#files = new JsonFolder(
      repo.stateDir,
      "drafts",
      Infinity,
      (text, action) => parseJson(memorySchema, text, action),
    );
  }

  recall(): Record<string, string> {
    const loaded = this.#files.read("page");
    return loaded && "value" in loaded ? loaded.value : {};
  }

  /** Returns what is stored now. An empty value forgets the key. */
  remember(change: MemoryChange): Promise<string> {
    return this.#serial.run(() =>
      withLock(this.repo, "page", async () => {
        const [memory, { key }] = [this.recall(), change];
        const value = mergeChange(change, memory[key] ?? "");
        await writeAtomically(this.#files.pathOf("page"), JSON.stringify({ ...memory, [key]: value || undefined }));
        this.changes.tell({ type: "memory", key, value });
        return value;
      })
    );
  }
}
