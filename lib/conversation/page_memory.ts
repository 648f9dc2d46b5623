import * as z from "zod";
import { Serial } from "../async/serial.ts";
import { parseJson } from "../protocol/parse.ts";
import { JsonFolder, type Repo, withLock, writeAtomically } from "../repo/mod.ts";

const memorySchema = z.record(z.string(), z.string());

/** Drafts and the last view. The browser cannot keep them: each process has a new port, and so new storage. */
export class PageMemory {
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

  /** An empty value forgets the key. */
  remember(key: string, value: string): Promise<void> {
    return this.#serial.run(() =>
      withLock(this.repo, "page", () => {
        const memory = { ...this.recall(), [key]: value || undefined };
        return writeAtomically(this.#files.pathOf("page"), JSON.stringify(memory));
      })
    );
  }
}
