import { commentsIn, parseJsonc } from "../text/jsonc.ts";
import { splitLines } from "../text/lines.ts";
import { citationsOf } from "../protocol/citations.ts";
import { PANEL_VERSION, panelFileSchema } from "../protocol/panel.ts";
import type { Anchor, KeptVersion, PanelContent, PanelFile } from "../protocol/panel.ts";
import { parseStored } from "../protocol/parse.ts";
import { splitSymbol } from "../protocol/subject.ts";
import { mayHoldSecrets, shortHash } from "../repo/mod.ts";
import { compareText } from "../text/words.ts";
import { withHashedNeighbours } from "./anchors.ts";

export function parsePanel(text: string, action: string): PanelFile {
  if (/^(<{7}|>{7})( |$)/m.test(text)) throw new Error(`Cannot ${action}: it has merge conflict markers`);
  const { value = null, fault } = parseJsonc(text);
  if (fault) throw new Error(`Cannot ${action}: it is not valid JSON (${fault.reason} on line ${fault.line})`);
  const file = parseStored(panelFileSchema, PANEL_VERSION, value, action);
  // A rewrite is plain JSON, so a person's comments go into a field.
  const comments = commentsIn(text);
  return comments.length > 0 ? { ...file, comments: [...file.comments ?? [], ...comments] } : file;
}

function sorted<Value>(record: Record<string, Value> = {}): Record<string, Value> | undefined {
  const entries = Object.entries(record).sort(([a], [b]) => compareText(a, b));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function linesForMarkdown(key: string, value: unknown): unknown {
  return key === "markdown" && typeof value === "string" ? splitLines(value) : value;
}

/** The anchors that a file may hold: those of its citations, unless they are in a file of secrets. */
function citedAnchors(file: PanelFile): [target: string, anchor: Anchor][] {
  const cited = new Set(citationsOf(file).map(({ target }) => target));
  return Object.entries(file.anchors ?? {})
    .filter(([target]) => cited.has(target) && !mayHoldSecrets(splitSymbol(target)?.[0] ?? target));
}

/** Whether a file holds source that `serializePanel` would leave out. */
export function holdsUncitedLines(file: PanelFile): boolean {
  const anchors = Object.values(file.anchors ?? {});
  return anchors.some(({ before, after }) => before?.length || after?.length) ||
    citedAnchors(file).length < anchors.length;
}

/** Keys in a fixed order and text as lines, so that git can diff and merge it. It holds no source but what it cites. */
export function serializePanel(file: PanelFile): string {
  const { version, subject, title, summary, markdown, blocks, steps, ...rest } = file;
  const { kept, written, subjectHash, imported, heldArrows, ...further } = rest;
  const { subjectLines, sketches, lookalikes, anchors: _, ...foreign } = further;
  const anchors = citedAnchors(file).map(([target, anchor]) => [target, withHashedNeighbours(anchor)]);
  const ordered = {
    ...{ version, subject, title, summary, markdown, blocks, steps, ...foreign },
    ...{ kept: kept?.length ? kept : undefined, written, subjectHash, imported, heldArrows, subjectLines },
    ...{ sketches: sorted(sketches), lookalikes: sorted(lookalikes), anchors: sorted(Object.fromEntries(anchors)) },
  };
  return `${JSON.stringify(ordered, linesForMarkdown, 2)}\n`;
}

export function contentOf({ title, summary, markdown, blocks, steps }: PanelContent): PanelContent {
  return { title, summary, markdown, blocks, steps };
}

/** A file's kept versions, with its present content as the last. */
export function keep(file: PanelFile, reason: KeptVersion["reason"]): KeptVersion[] {
  return [...file.kept ?? [], { ...contentOf(file), reason }];
}

export function contentHash(content: PanelContent): string {
  const trimmed = (key: string, value: unknown): unknown =>
    linesForMarkdown(key, typeof value === "string" ? value.trimEnd() : value);
  return shortHash(JSON.stringify(contentOf(content), trimmed));
}

export function isEditedByPerson(file: PanelFile): boolean {
  return file.written !== contentHash(file);
}

/** A readable file name that is the same on every machine, and distinct where letter case is ignored. */
export function panelId(subject: string, tour?: string): string {
  const words = tour === undefined ? subject : `tour ${tour}`;
  if (words === ".") return "overview";
  const slug = words.toLowerCase().replace(/[^a-z\d]+/g, "-").slice(-70).replace(/^-|-$/g, "");
  return `${slug || "panel"}-${shortHash(JSON.stringify([subject, tour]), 8)}`;
}
