import { join } from "node:path";
import { type Citation, citationsOf } from "../protocol/citations.ts";
import { type Memory, memorySchema, type PanelFile } from "../protocol/panel.ts";
import { jsonParser } from "../protocol/parse.ts";
import { JsonFolder, makeStateDir, type Repo, writeAtomically } from "../repo/mod.ts";
import type { CodeView } from "./code_view.ts";
import { isEditedByPerson } from "./format.ts";
import { remember } from "./remember.ts";
import type { StoredPanel } from "./store.ts";

const FOLDER = "citations";

/**
 * A citation typed straight into a panel's file comes with no memory of its code. This remembers the code as it was
 * when that revision of the file was first seen, outside the repo, so that it too can move or go stale.
 */
export class Baselines {
  readonly #files: JsonFolder<Memory>;

  constructor(private readonly repo: Repo) {
    this.#files = new JsonFolder(join(repo.stateDir, FOLDER), "citations", jsonParser(memorySchema));
  }

  async complete(code: CodeView, { file, revision }: StoredPanel): Promise<PanelFile> {
    if (!isEditedByPerson(file)) return file;
    const bare = citationsOf(file).filter(({ target }) =>
      code.place(target).kind === "lines" && !file.anchors?.[target]
    );
    if (bare.length === 0) return file;
    const memory = this.#files.valueIn(revision) ?? await this.#record(code, bare, revision);
    return {
      ...file,
      anchors: { ...memory.anchors, ...file.anchors },
      sketches: { ...memory.sketches, ...file.sketches },
      lookalikes: { ...memory.lookalikes, ...file.lookalikes },
    };
  }

  async #record(code: CodeView, citations: Citation[], revision: string): Promise<Memory> {
    const memory = await remember(code, { citations });
    await makeStateDir(this.repo, FOLDER)
      .then(() => writeAtomically(this.#files.pathOf(revision), JSON.stringify(memory)))
      .catch(() => {/* The citations are then judged by what they say alone. */});
    return memory;
  }
}
