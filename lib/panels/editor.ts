import { citationsOf } from "../protocol/citations.ts";
import { PANEL_VERSION, type PanelContent, type PanelFile } from "../protocol/panel.ts";
import { checkPanel, isImported } from "./check_panel.ts";
import { contentOf, holdsUncitedLines, keep, panelId, serializePanel } from "./format.ts";
import { type Panels, tourOf } from "./panels.ts";
import { memoryFor, renewAnchors } from "./remember.ts";
import type { StoredPanel } from "./store.ts";

const MOST_UNDOS = 50;

/** A person's changes to panels. Each returns the token that undoes it. */
export class PanelEditor {
  readonly #undos = new Map<string, { id: string; before: string | undefined; after: string | undefined }>();

  constructor(private readonly panels: Panels) {}

  /**
   * Saves a person's edit of `revision`. If the panel was rewritten meanwhile, that version is kept. If it was deleted,
   * it is made again on `subject`.
   */
  edit(id: string, revision: string, content: PanelContent, subject?: string): Promise<string> {
    if (subject !== undefined && !this.panels.store.readAll().has(id)) return this.#create(subject, content);
    return this.#change(id, ({ file, revision: present }) => {
      return this.#withContent({ ...file, kept: present === revision ? file.kept : keep(file, "concurrent") }, content);
    });
  }

  /** Restores a kept version in place of the present one, or discards it. */
  settleKept(id: string, revision: string, index: number, restore: boolean): Promise<string> {
    return this.#change(id, ({ file, revision: present }) => {
      const version = file.kept?.[index];
      if (!version || present !== revision) throw new Error("Cannot do that: the panel has changed; look at it again");
      const rest = { ...file, kept: file.kept?.toSpliced(index, 1) };
      return restore ? this.#withContent(rest, version) : Promise.resolve(rest);
    });
  }

  /** A person has read the code's changes and found that the panel still holds. */
  confirm(id: string): Promise<string> {
    return this.#change(id, async ({ file }) => {
      const code = await this.panels.code();
      const { subject, confirmable } = await checkPanel(code, file);
      if (!confirmable) {
        throw new Error("Cannot confirm the panel: it names code that is gone. Edit it, or have it refreshed");
      }
      const anchors = await renewAnchors(code, citationsOf(file), file);
      return { ...file, anchors, subjectHash: await code.subjectHash(subject), imported: isImported(code, subject) };
    });
  }

  /** Saves a panel as it is, which drops any source that it stores and does not cite. */
  rewrite(id: string): Promise<string> {
    return this.#change(id, ({ file }) => Promise.resolve(file));
  }

  remove(id: string): Promise<string> {
    return this.#change(id, () => Promise.resolve(undefined));
  }

  /** Takes back the change that returned this token. */
  undo(token: string): Promise<void> {
    return this.panels.change(async () => {
      const undo = this.#undos.get(token);
      if (!undo) throw new Error("Cannot undo: that change is too long ago");
      const now = this.panels.store.read(undo.id);
      if ((now && ("value" in now ? now.value.text : "")) !== undo.after) {
        throw new Error("Cannot undo: the panel has changed again since");
      }
      await this.panels.store.put(undo.id, undo.before);
      this.#undos.delete(token);
    });
  }

  async #withContent(file: PanelFile, content: PanelContent): Promise<PanelFile> {
    const memory = await memoryFor(await this.panels.code(), file.subject, content, file);
    return { ...file, ...contentOf(content), ...memory };
  }

  #change(id: string, change: (old: StoredPanel) => Promise<PanelFile | undefined>): Promise<string> {
    return this.panels.change(async () => {
      // The id comes from the page, so it is looked up in the folder's listing and never made into a path unseen.
      const old = this.panels.store.readAll().get(id);
      if (!old) throw new Error(`Cannot change panel "${id}": there is no such panel`);
      if ("problem" in old) throw new Error(old.problem);
      const file = await change({ ...old.value, file: await this.panels.fileOf(await this.panels.code(), old.value) });
      return await this.#putUndoably(id, old.value, file);
    });
  }

  #create(subject: string, content: PanelContent): Promise<string> {
    return this.panels.change(async () => {
      const { id, old } = this.panels.store.slotFor(panelId(subject, tourOf(content)), subject);
      const kept = old && keep(old.file, "concurrent");
      const file = { ...old?.file, version: PANEL_VERSION, subject, ...content, kept } as const;
      return await this.#putUndoably(id, old, await this.#withContent(file, content));
    });
  }

  async #putUndoably(id: string, old: StoredPanel | undefined, file: PanelFile | undefined): Promise<string> {
    const before = old && holdsUncitedLines(old.file) ? serializePanel(old.file) : old?.text;
    const after = file && serializePanel(file);
    await this.panels.store.put(id, after);
    const token = crypto.randomUUID();
    this.#undos.set(token, { id, before, after });
    for (const oldest of [...this.#undos.keys()].slice(0, -MOST_UNDOS)) this.#undos.delete(oldest);
    return token;
  }
}
