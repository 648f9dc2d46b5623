import * as z from "zod";
import { PANEL_DRAFT } from "../../lib/protocol/drafts.ts";
import { contentSchema, type Panel, type PanelContent, type Step } from "../../lib/protocol/panel.ts";
import { messageOf } from "../../lib/text/words.ts";
import type { Memory } from "./memory.ts";

/** An edit of a panel that is not saved yet. */
export interface PanelDraft extends Pick<Panel, "revision" | "title" | "markdown"> {
  summary: string;
  /** The blocks, as JSON. */
  figures: string;
  steps?: Step[];
  /** The panel as the edit found it, which stands in for it if it is deleted meanwhile. */
  original?: Panel;
}

export function readDraft(memory: Memory, id: string): PanelDraft | undefined {
  const stored = memory.get(`${PANEL_DRAFT}${id}`);
  return stored ? JSON.parse(stored) : undefined;
}

export function writeDraft(memory: Memory, id: string, draft: PanelDraft | undefined): void {
  memory.set(`${PANEL_DRAFT}${id}`, draft ? JSON.stringify(draft) : "");
}

export function startDraft(memory: Memory, panel: Panel): void {
  const { id, revision, title, summary = "", markdown, blocks, steps } = panel;
  const figures = blocks ? JSON.stringify({ blocks }, null, 2) : "";
  const original = { ...panel, markdown: "", blocks: undefined, kept: [], citations: {}, arrows: {} };
  writeDraft(memory, id, { revision, title, summary, markdown, figures, steps, original });
}

/** The panels that are being edited, as their edits found them. */
export function panelsInEdit(memory: Memory): Panel[] {
  return memory.keys.value.filter((key) => key.startsWith(PANEL_DRAFT))
    .flatMap((key) => readDraft(memory, key.slice(PANEL_DRAFT.length))?.original ?? []);
}

/** A mistyped key is refused, because leaving it out would erase what it holds. */
const figuresSchema = z.strictObject(contentSchema.pick({ blocks: true, steps: true }).shape);

function figuresOf(text: string): z.infer<typeof figuresSchema> | string {
  try {
    const { data, error } = figuresSchema.safeParse(JSON.parse(text.trim() || "{}"));
    return data ?? z.prettifyError(error);
  } catch (error) {
    return `This is not valid JSON: ${messageOf(error)}`;
  }
}

function plainly(issue: z.core.$ZodIssue): string {
  if (issue.code === "too_small") return "This cannot be empty.";
  return issue.code === "too_big" ? `This can have at most ${issue.maximum} characters.` : issue.message;
}

/** The draft as a panel's content, or else what is wrong with each field, by a name such as `steps.0.title`. */
export function checkDraft(draft: PanelDraft): { content?: PanelContent; faults: Map<string, string> } {
  const { title, summary, markdown, steps } = draft;
  const figures = figuresOf(draft.figures);
  const { data, error } = contentSchema.safeParse({
    ...typeof figures === "string" ? {} : figures,
    ...steps && { steps },
    title,
    markdown,
    summary: summary || undefined,
  });
  const faults = new Map(error?.issues.map((issue) => [issue.path.join("."), plainly(issue)]));
  if (typeof figures === "string") faults.set("figures", figures);
  return { content: faults.size === 0 ? data : undefined, faults };
}
