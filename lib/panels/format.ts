import { commentsIn, parseJsonc } from "../text/jsonc.ts";
import { splitLines } from "../text/lines.ts";
import { PANEL_VERSION, type PanelContent, type PanelFile, panelFileSchema } from "../protocol/panel.ts";
import { parseStored } from "../protocol/parse.ts";
import { shortHash } from "../repo/mod.ts";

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
  const entries = Object.entries(record).sort(([a], [b]) => a < b ? -1 : 1);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function linesForMarkdown(key: string, value: unknown): unknown {
  return key === "markdown" && typeof value === "string" ? splitLines(value) : value;
}

/** Keys in a fixed order and text as lines, so that git can diff and merge it. */
export function serializePanel(file: PanelFile): string {
  const { version, subject, title, summary, markdown, blocks, steps, ...rest } = file;
  const { kept, written, subjectHash, sketches, anchors, ...foreign } = rest;
  const ordered = {
    ...{ version, subject, title, summary, markdown, blocks, steps, ...foreign },
    ...{ kept: kept?.length ? kept : undefined, written, subjectHash },
    ...{ sketches: sorted(sketches), anchors: sorted(anchors) },
  };
  return `${JSON.stringify(ordered, linesForMarkdown, 2)}\n`;
}

export function contentOf({ title, summary, markdown, blocks, steps }: PanelContent): PanelContent {
  return { title, summary, markdown, blocks, steps };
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
  const slug = words.toLowerCase().replace(/[^a-z\d]+/g, "-").slice(-70).replace(/^-|-$/g, "");
  if (words === ".") return "overview";
  return `${slug || "panel"}-${shortHash(JSON.stringify([subject, tour]), 8)}`;
}
