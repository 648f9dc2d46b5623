import { arrowsOf, citationsOf } from "../protocol/citations.ts";
import { Serial } from "../async/serial.ts";
import { formatSubject, subjectPaths } from "../protocol/subject.ts";
import { firstOf } from "../text/words.ts";
import { type KeptVersion, type Panel, PANEL_VERSION, type PanelContent, type PanelFile } from "../protocol/panel.ts";
import { type Repo, withLock } from "../repo/mod.ts";
import { type Memory, placeOf } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { contentHash, contentOf, isEditedByPerson, panelId, serializePanel } from "./format.ts";
import type { Panels } from "./panels.ts";
import { remember, rememberAfresh } from "./remember.ts";
import type { StoredPanel } from "./store.ts";

const MOST_UNDOS = 50;

export interface Written {
  id: string;
  /** Why the version that this one replaced was kept beside it, if it was. */
  kept?: KeptVersion["reason"];
}

function keep(file: PanelFile, reason: KeptVersion["reason"]): KeptVersion[] {
  return [...file.kept ?? [], { ...contentOf(file), reason }];
}

function memoryFor(code: CodeView, subject: string, content: PanelContent, earlier?: Memory): Promise<Memory> {
  const ends = arrowsOf(content).flatMap(({ from, to }) => [from, to]).map((end) => placeOf(code, end).path);
  return remember(code, citationsOf(content), [...subjectPaths(code.subject(subject)), ...ends], earlier);
}

/** Changes panel files for Claude and for the user, so that neither loses the other's work. */
export class PanelWriter {
  readonly #serial = new Serial();
  /** The content that this session's Claude has written or been shown, by panel. It may replace that freely. */
  readonly #seen = new Map<string, string>();
  readonly #undos = new Map<string, { id: string; before: string; after: string | undefined }>();

  constructor(private readonly repo: Repo, private readonly panels: Panels) {}

  markSeen(panel: Panel): void {
    this.#seen.set(panel.id, contentHash(panel));
  }

  /** Saves Claude's panel, or throws with every claim that does not hold. */
  async write(subjectText: string, content: PanelContent): Promise<Written> {
    const code = await this.panels.code();
    const subject = code.subject(subjectText);
    const draft = { version: PANEL_VERSION, subject: formatSubject(subject), ...contentOf(content) } as const;
    const { faults } = await this.panels.check(code, draft);
    if (faults.length > 0) {
      throw new Error(
        `The panel was not saved. Fix these and call write_panel again:\n- ${firstOf(faults, 40).join("\n- ")}`,
      );
    }
    const written = contentHash(content);
    const file = {
      ...draft,
      ...await memoryFor(code, draft.subject, content),
      written,
      subjectHash: await code.subjectHash(subject),
    };
    const tour = content.steps?.length ? content.title : undefined;
    const wanted = (await this.panels.find(subject, tour))?.id;
    return await this.#locked(async () => {
      const { id, old } = this.#slot(wanted ?? panelId(draft.subject, tour), wanted ? undefined : draft.subject);
      const reason = old && contentHash(old.file) !== written ? this.#reasonToKeep(id, old) : undefined;
      const kept = old && reason ? keep(old.file, reason) : old?.file.kept;
      await this.panels.store.put(id, serializePanel({ ...old?.file, ...file, kept }));
      this.#seen.set(id, written);
      return { id, kept: reason };
    });
  }

  /** Saves a person's edit of `revision`. If the panel was rewritten meanwhile, that version is kept. */
  edit(id: string, revision: string, content: PanelContent): Promise<string> {
    return this.#change(id, (old) =>
      this.#withContent({
        ...old.file,
        kept: old.revision === revision ? old.file.kept : keep(old.file, "concurrent"),
      }, content));
  }

  /** Ends a kept version's wait: it either takes the present version's place or is discarded. */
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
      const { subject } = await this.panels.check(code, file);
      return {
        ...file,
        ...await rememberAfresh(code, citationsOf(file), file),
        subjectHash: await code.subjectHash(subject),
      };
    });
  }

  remove(id: string): Promise<string> {
    return this.#change(id, () => Promise.resolve(undefined));
  }

  /** Takes back the change that returned this token. */
  undo(token: string): Promise<void> {
    return this.#locked(async () => {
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
    return {
      ...file,
      ...contentOf(content),
      ...await memoryFor(await this.panels.code(), file.subject, content, file),
    };
  }

  /** The first name from `id` on that is free or holds this panel. A broken file or another subject's is passed over. */
  #slot(id: string, subject: string | undefined): { id: string; old?: StoredPanel } {
    for (let attempt = 1;; attempt++) {
      const candidate = attempt === 1 ? id : `${id}-${attempt}`;
      const found = this.panels.store.read(candidate);
      if (!found) return { id: candidate };
      if ("value" in found && (subject ?? found.value.file.subject) === found.value.file.subject) {
        return { id: candidate, old: found.value };
      }
    }
  }

  #reasonToKeep(id: string, old: StoredPanel): KeptVersion["reason"] | undefined {
    if (isEditedByPerson(old.file)) return "edited";
    const seen = this.#seen.get(id);
    const known = seen === undefined ? this.panels.store.predatesUs(id) : seen === old.file.written;
    return known ? undefined : "concurrent";
  }

  /** Applies a person's change, and returns the token that undoes it. */
  #change(id: string, change: (old: StoredPanel) => Promise<PanelFile | undefined>): Promise<string> {
    return this.#locked(async () => {
      // The id comes from the page, so it is looked up in the folder's listing and never made into a path unseen.
      const old = this.panels.store.readAll().get(id);
      if (!old) throw new Error(`Cannot change panel "${id}": there is no such panel`);
      if ("problem" in old) throw new Error(old.problem);
      const file = await change({ ...old.value, file: await this.panels.fileOf(await this.panels.code(), old.value) });
      const after = file && serializePanel(file);
      await this.panels.store.put(id, after);
      const token = crypto.randomUUID();
      this.#undos.set(token, { id, before: old.value.text, after });
      for (const oldest of [...this.#undos.keys()].slice(0, -MOST_UNDOS)) this.#undos.delete(oldest);
      return token;
    });
  }

  async #locked<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = await this.#serial.run(() => withLock(this.repo, "panels", task));
    await this.panels.current();
    return result;
  }
}
