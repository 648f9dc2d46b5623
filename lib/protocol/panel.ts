import * as z from "zod";
import type { Problem } from "./graph.ts";
import { LIMITS } from "./limits.ts";
import type { Subject } from "./subject_schema.ts";

export const PANEL_VERSION = 1;

const title = z.string().trim().min(1).max(200);
const label = z.string().min(1).max(1000);
const target = z.string().min(1).max(4200);
export const panelText = z.string().max(LIMITS.panelText);

const arrowSchema = z.object({
  from: label.describe("A path, FILE#NAME, a route, or any name for something outside the code"),
  to: label,
  kind: z.enum(["imports", "calls", "other"]).describe(
    "imports and calls are checked against the code; a request is calls",
  ),
  label: z.string().max(120).optional(),
});

/** A panel's content has the same fields as tool input and on disk, where long text is a list of lines. */
function contentSchemaWith<Text extends z.ZodType<string>>(text: Text) {
  const block = z.discriminatedUnion("type", [
    z.object({ type: z.literal("text"), markdown: text }),
    z.object({ type: z.literal("excerpt"), title: title.optional(), at: target.describe("FILE#L10-L24") }),
    z.object({
      type: z.enum(["diagram", "sequence"]),
      title: title.optional(),
      arrows: z.array(arrowSchema).min(1).max(60),
    }),
    z.object({ type: z.literal("callers"), title: title.optional(), symbol: target }),
    z.object({
      type: z.literal("trace"),
      title: title.optional(),
      from: target.describe("FILE#NAME or a route"),
      to: target.optional(),
    }),
    z.object({
      type: z.enum(["bar", "line"]),
      title: title.optional(),
      labels: z.array(label).min(1).max(400),
      series: z.array(z.object({ name: label, values: z.array(z.number()).max(400) })).min(1).max(6),
    }).refine(
      ({ labels, series }) => series.every(({ values }) => values.length === labels.length),
      "needs one value for each label in every series",
    ),
  ]);
  const step = z.object({ title, at: target.describe("FILE#L10-L24, a file or a folder"), markdown: text });
  return z.object({
    title,
    summary: z.string().trim().max(300).optional().describe("What it is for, in under 60 characters; shown on the map"),
    markdown: text,
    blocks: z.array(block).max(50).optional().describe("Shown after the Markdown, in order"),
    steps: z.array(step).max(50).optional().describe("Makes the panel a tour"),
  });
}

export const contentSchema = contentSchemaWith(panelText);

const storedContent = contentSchemaWith(
  z.union([z.array(z.string()), z.string()])
    .transform((text) => typeof text === "string" ? text : text.join("\n")).pipe(panelText),
);

const anchorSchema = z.object({
  lines: z.array(z.string()).min(1).describe("The cited lines as they were"),
  copies: z.int().min(2).optional().describe("How often the file held those lines, if more than once"),
  alone: z.boolean().optional().describe("Whether no other file held them, so that they can be followed to one"),
  above: z.string().optional().describe("Short hashes of the lines above, which say where the cited ones stood"),
  below: z.string().optional(),
  before: z.array(z.string()).optional().describe("The lines above, as 0.1.0 stored them. A rewrite hashes them"),
  after: z.array(z.string()).optional(),
});

/** What is remembered of the code that a text is about, so that the text can follow it. */
export const memorySchema = z.object({
  subjectLines: anchorSchema.optional().describe("For a subject that is a range: hashes of its lines"),
  sketches: z.record(z.string(), z.string()).optional().describe("Line hashes that identify a file after a rename"),
  lookalikes: z.record(z.string(), z.string()).optional()
    .describe("For a sketched file, hashes of the paths of others like it, which cannot be its new name"),
  routes: z.array(z.string()).optional().describe("The ends of arrows that were routes of the repo"),
  anchors: z.record(z.string(), anchorSchema).optional().describe("The cited code, by link target"),
});

const keptSchema = storedContent.extend({ reason: z.enum(["edited", "concurrent", "moved"]) });

/** Unknown fields pass through, so that a rewrite keeps what a person or their script added. */
export const panelFileSchema = z.looseObject({
  version: z.literal(PANEL_VERSION).default(PANEL_VERSION),
  subject: z.string().min(1).max(100_000),
  ...storedContent.shape,
  comments: z.array(z.string()).optional().describe("Comments that stood in the file before it was rewritten"),
  kept: z.array(keptSchema).optional().describe("Versions that a rewrite replaced, until a person discards them"),
  written: z.string().optional().describe("A hash of the content as Claude wrote it"),
  subjectHash: z.string().optional().describe("A hash of the subject's code when the panel was written"),
  imported: z.boolean().optional().describe("For a subject that is an edge: whether an import joined its ends"),
  heldArrows: z.array(z.string()).optional().describe("The arrows that the code confirmed when the panel was written"),
  ...memorySchema.shape,
});

export type PanelContent = z.infer<typeof contentSchema>;
export type PanelFile = z.infer<typeof panelFileSchema>;
export type Block = NonNullable<PanelContent["blocks"]>[number];
export type Step = NonNullable<PanelContent["steps"]>[number];
export type Arrow = z.infer<typeof arrowSchema>;
export type Anchor = z.infer<typeof anchorSchema>;
export type Memory = z.infer<typeof memorySchema>;
export type KeptVersion = z.infer<typeof keptSchema>;

/** A citation as it stands against today's code. */
export interface CitationState {
  /** `changed`: the code is no longer what was cited. `broken`: the citation does not hold, and may never have. */
  status: "fresh" | "moved" | "changed" | "broken";
  /** Where the code is now. */
  path: string;
  /** The file that it has left for that one. */
  cameFrom?: string;
  start?: number;
  end?: number;
  /** The cited lines, as they were if they changed. */
  lines?: string[];
  problem?: string;
  /** For changed code: its lines, each led by ` `, `-` or `+`. */
  diff?: string[];
  /** For changed code: the citation would hold for the lines that took its place. */
  confirmable?: boolean;
}

export interface ArrowState {
  /** `unchecked` is Claude's own reading. */
  status: "holds" | "broken" | "unchecked" | "checking";
  problem?: string;
  /** Its ends, with renames followed. */
  paths?: string[];
}

/** `drifted`: every citation holds, but the subject has changed elsewhere. */
export type Freshness = "fresh" | "drifted" | "stale";

/** A stored panel, checked against today's code. */
export interface Panel extends PanelContent {
  id: string;
  /** Changes whenever the file does. */
  revision: string;
  /** With renames followed. */
  subject: Subject;
  freshness: Freshness;
  /** What makes it stale, a sentence each. */
  faults: string[];
  /** Whether every fault is an edit to cited lines, so that a person may find the text still true. */
  confirmable: boolean;
  editedByPerson: boolean;
  kept: KeptVersion[];
  /** By `citationKey`. */
  citations: Record<string, CitationState>;
  /** By `arrowKey`. */
  arrows: Record<string, ArrowState>;
}

/** The first push of a connection is `whole`; later ones carry what differs. */
export type PanelsPush = { type: "panels"; whole: boolean; changed: Panel[]; removed: string[]; problems: Problem[] };

/** What docs/panel.schema.json holds. */
export function panelJsonSchema(): object {
  return { title: "A codebase-explorer panel", ...z.toJSONSchema(panelFileSchema, { io: "input", reused: "ref" }) };
}
