import { citationsOf, linkedNotes, panelPath } from "../protocol/citations.ts";
import { LIMITS } from "../protocol/limits.ts";
import { type KeptVersion, type Panel, PANEL_VERSION, type PanelContent } from "../protocol/panel.ts";
import { formatSubject } from "../protocol/subject.ts";
import { firstOf } from "../text/words.ts";
import { checkClaims, heldArrows, isImported, subjectFaults, traceFaults } from "./check_panel.ts";
import { correctRanges } from "./correct_ranges.ts";
import { followSubject } from "./follow.ts";
import { contentHash, contentOf, isEditedByPerson, keep, panelId, serializePanel } from "./format.ts";
import { type Panels, tourOf } from "./panels.ts";
import { memoryFor } from "./remember.ts";
import type { StoredPanel } from "./store.ts";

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

/** Saves Claude's panels, without losing a version that it has not seen. */
export class PanelWriter {
  /** The content that this session's Claude has written or been shown, by panel. It may replace that freely. */
  readonly #seen = new Map<string, string>();

  constructor(private readonly panels: Panels) {}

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
    return await this.panels.change(async () => {
      const { id, old } = this.panels.store.slotFor(
        wanted ?? panelId(draft.subject, tour),
        wanted ? undefined : draft.subject,
      );
      const reason = old && contentHash(old.file) !== written ? this.#reasonToKeep(id, old, draft.subject) : undefined;
      const kept = old && reason ? keep(old.file, reason) : old?.file.kept;
      await this.panels.store.put(id, serializePanel({ ...old?.file, ...file, kept }));
      this.#seen.set(id, written);
      return { id, subject: draft.subject, kept: reason };
    });
  }

  #deadLinks(content: PanelContent): string[] {
    const stored = this.panels.store.readAll();
    return linkedNotes(content).filter((id) => !stored.has(id))
      .map((id) => `${panelPath(id)}: there is no such note; read_notes lists them`);
  }

  #reasonToKeep(id: string, old: StoredPanel, subject: string): KeptVersion["reason"] | undefined {
    if (isEditedByPerson(old.file)) return "edited";
    const seen = this.#seen.get(id);
    // It was written about another path, and Claude has not read it to see that it is about this code.
    if (seen === undefined && old.file.subject !== subject) return "moved";
    const known = seen === undefined ? this.panels.store.predatesProcess(id) : seen === old.file.written;
    return known ? undefined : "concurrent";
  }
}
