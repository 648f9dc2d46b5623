import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../text/words.ts";
import { PANELS_FOLDER } from "../protocol/citations.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { PanelFile } from "../protocol/panel.ts";
import { isTemporary, JsonFolder, type Loaded, type Repo, shortHash, writeAtomically } from "../repo/mod.ts";
import { watchFolder } from "../repo/watch/mod.ts";
import { parsePanel } from "./format.ts";

export interface StoredPanel {
  file: PanelFile;
  text: string;
  revision: string;
}

function parseStoredPanel(text: string, action: string): StoredPanel {
  return { file: parsePanel(text, action), text, revision: shortHash(text) };
}

/** The files under .explorer/panels. They come with the repo, so neither they nor their folder are trusted. */
export class PanelStore {
  readonly #files: JsonFolder<StoredPanel>;

  constructor(private readonly repo: Repo) {
    this.#files = new JsonFolder(join(repo.root, PANELS_FOLDER), "panel", parseStoredPanel, LIMITS.panelBytes);
  }

  read(id: string): Loaded<StoredPanel> | undefined {
    this.#refuseLinks();
    return this.#files.read(id);
  }

  readAll(): Map<string, Loaded<StoredPanel>> {
    this.#refuseLinks();
    return this.#files.readAll();
  }

  /** The first name from `id` on that is free or holds this panel. A broken file or another subject's is passed over. */
  slotFor(id: string, subject: string | undefined): { id: string; old?: StoredPanel } {
    for (let attempt = 1;; attempt++) {
      const candidate = attempt === 1 ? id : `${id}-${attempt}`;
      const found = this.read(candidate);
      if (!found) return { id: candidate };
      if ("value" in found && (subject ?? found.value.file.subject) === found.value.file.subject) {
        return { id: candidate, old: found.value };
      }
    }
  }

  /** Whether a panel's file was last written before this process started. */
  predatesProcess(id: string): boolean {
    return lstatSync(this.#files.pathOf(id)).mtimeMs < performance.timeOrigin;
  }

  /** Replaces a panel's file, or removes it when there is no text. */
  async put(id: string, text: string | undefined): Promise<void> {
    this.#refuseLinks();
    try {
      if (text === undefined) return await Deno.remove(this.#files.pathOf(id));
      const bytes = new TextEncoder().encode(text);
      if (bytes.length > LIMITS.panelBytes) {
        throw new Error(`with its cited lines it is larger than ${LIMITS.panelBytes} bytes`);
      }
      // Saving would otherwise bring a deleted repo's folder back.
      await Deno.stat(this.repo.root);
      await writeAtomically(this.#files.pathOf(id), bytes);
      // Writers hold a lock, so a temporary file is one that a killed process left, and git would pick it up.
      for (const name of readdirSync(this.#files.folder).filter(isTemporary)) {
        rmSync(join(this.#files.folder, name), { force: true });
      }
    } catch (error) {
      throw new Error(`Cannot save panel "${id}.json": ${messageOf(error)}`);
    }
  }

  watch(onChange: () => void): Disposable {
    return watchFolder({ platform: this.repo.platform, top: this.repo.root, folder: this.#files.folder }, onChange);
  }

  #refuseLinks(): void {
    for (const folder of [".explorer", PANELS_FOLDER]) {
      if (lstatSync(join(this.repo.root, folder), { throwIfNoEntry: false })?.isDirectory() === false) {
        throw new Error(`Cannot use "${folder}" for panels: it is a symbolic link or a file, not a folder`);
      }
    }
  }
}
