import { arrowsOf, citationsOf, linkedNotes, panelPath } from "../protocol/citations.ts";
import { LIMITS } from "../protocol/limits.ts";
import { formatSubject } from "../protocol/subject.ts";
import { firstOf } from "../text/words.ts";
import {
  type KeptVersion,
  type Memory,
  type Panel,
  PANEL_VERSION,
  type PanelContent,
  type PanelFile,
} from "../protocol/panel.ts";
import { type Repo, StateLock } from "../repo/mod.ts";
import { checkClaims, checkPanel, heldArrows, isImported, subjectFaults, traceFaults } from "./check_panel.ts";
import type { CodeView } from "./code_view.ts";
import { followSubject } from "./follow.ts";
import { contentHash, contentOf, holdsUncitedLines, isEditedByPerson, panelId, serializePanel } from "./format.ts";
import { correctRanges } from "./mend.ts";
import { type Panels, tourOf } from "./panels.ts";
import { remember, renewAnchors } from "./remember.ts";
import type { StoredPanel } from "./store.ts";

const MOST_UNDOS = 50;

interface Written {
  id: string;
  /** With renames followed. */
  subject: string;
  /** Why the version that this one replaced was kept beside it, if it was. */
  kept?: KeptVersion["reason"];
}

/** A panel was not saved, because claims in it do not hold. */
export class Refusal extends Error {
  constructor(faults: string[]) {
    super(`The panel was not saved:\n- ${firstOf(faults, 40).join("\n- ")}`);
  }
}

function keep(file: PanelFile, reason: KeptVersion["reason"]): KeptVersion[] {
  return [...file.kept ?? [], { ...contentOf(file), reason }];
}

function memoryFor(code: CodeView, subject: string, content: PanelContent, earlier?: Memory): Promise<Memory> {
  const names = arrowsOf(content).flatMap(({ from, to }) => [from, to]);
  const paths = names.map((end) => code.place(end).path);
  return remember(code, { subject: code.subject(subject), citations: citationsOf(content), paths, names }, earlier);
}

/** Changes panel files for Claude and for the user, so that neither loses the other's work. */
export class PanelWriter {
  readonly #lock: StateLock;
  /** The content that this session's Claude has written or been shown, by panel. It may replace that freely. */
  readonly #seen = new Map<string, string>();
  readonly #undos = new Map<string, { id: string; before: string | undefined; after: string | undefined }>();

  constructor(repo: Repo, private readonly panels: Panels) {
    this.#lock = new StateLock(repo, "panels");
  }

  markSeen(panel: Panel): void {
    this.#seen.set(panel.id, contentHash(panel));
  }

  /** Saves Claude's panel, or throws a `Refusal` with every claim that does not hold. */
  async write(subjectText: string, given: PanelContent): Promise<Written> {
    const cited = citationsOf(given).length;
    if (cited > LIMITS.citationsPerPanel) {
      throw new Refusal([`It has ${cited} citations, and the limit is ${LIMITS.citationsPerPanel}`]);
    }
    const code = await this.panels.code();
    const content = await correctRanges(code, given);
    // The subject may have been renamed since Claude was asked about it.
    const subject = await followSubject(code, code.subject(subjectText));
    const draft = { version: PANEL_VERSION, subject: formatSubject(subject), ...contentOf(content) } as const;
    const claims = await checkClaims(code, content);
    const faults = [
      ...await subjectFaults(code, subject),
      ...claims.faults,
      ...await traceFaults(code, content),
      ...this.#deadLinks(content),
    ];
    if (faults.length > 0) throw new Refusal(faults);
    const written = contentHash(content);
    const file = {
      ...draft,
      ...await memoryFor(code, draft.subject, content),
      written,
      subjectHash: await code.subjectHash(subject),
      imported: isImported(code, subject),
      heldArrows: heldArrows(content, claims.arrows),
    };
    const tour = tourOf(content);
    const wanted = (await this.panels.find(subject, tour))?.id;
    return await this.#locked(async () => {
      const { id, old } = this.#slot(wanted ?? panelId(draft.subject, tour), wanted ? undefined : draft.subject);
      const reason = old && contentHash(old.file) !== written ? this.#reasonToKeep(id, old, draft.subject) : undefined;
      const kept = old && reason ? keep(old.file, reason) : old?.file.kept;
      await this.panels.store.put(id, serializePanel({ ...old?.file, ...file, kept }));
      this.#seen.set(id, written);
      return { id, subject: draft.subject, kept: reason };
    });
  }

  /**
   * Saves a person's edit of `revision`. If the panel was rewritten meanwhile, that version is kept. If it was deleted,
   * it is made again on `subject`.
   */
  edit(id: string, revision: string, content: PanelContent, subject?: string): Promise<string> {
    if (subject !== undefined && !this.panels.store.readAll().has(id)) return this.#create(subject, content);
    return this.#change(id, (old) =>
      this.#withContent({
        ...old.file,
        kept: old.revision === revision ? old.file.kept : keep(old.file, "concurrent"),
      }, content));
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

  #deadLinks(content: PanelContent): string[] {
    const stored = this.panels.store.readAll();
    return linkedNotes(content).filter((id) => !stored.has(id))
      .map((id) => `${panelPath(id)}: there is no such note; read_notes lists them`);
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

  #reasonToKeep(id: string, old: StoredPanel, subject: string): KeptVersion["reason"] | undefined {
    if (isEditedByPerson(old.file)) return "edited";
    const seen = this.#seen.get(id);
    // It was written about another path, and Claude has not read it to see that it is about this code.
    if (seen === undefined && old.file.subject !== subject) return "moved";
    const known = seen === undefined ? this.panels.store.predatesProcess(id) : seen === old.file.written;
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
      return await this.#putUndoably(id, old.value, file);
    });
  }

  #create(subject: string, content: PanelContent): Promise<string> {
    return this.#locked(async () => {
      const { id, old } = this.#slot(panelId(subject, tourOf(content)), subject);
      const kept = old && keep(old.file, "concurrent");
      const file = await this.#withContent(
        { ...old?.file, version: PANEL_VERSION, subject, ...content, kept },
        content,
      );
      return await this.#putUndoably(id, old, file);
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

  async #locked<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = await this.#lock.run(task);
    await this.panels.current();
    return result;
  }
}
