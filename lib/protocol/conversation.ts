import * as z from "zod";
import { memorySchema } from "./panel.ts";
import { pathSchema, subjectSchema } from "./subject_schema.ts";

export const THREAD_VERSION = 1;

const answerSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("markdown"),
    markdown: z.string(),
    fromTerminal: z.boolean().optional(),
    /** The cited code as it was when the answer was given. */
    memory: memorySchema.optional(),
  }),
  z.object({ kind: z.literal("panel"), panel: z.string(), title: z.string() }),
  z.object({ kind: z.literal("callers"), symbol: z.string() }),
]);

/** How a question reaches Claude: as a channel event, through the plugin's mod, or by `pending_questions`. */
const transportSchema = z.enum(["channel", "mod", "pull"]);

/** The step of a tour that was on show. Steps count from 0. */
export const tourStepSchema = z.object({ panel: z.string().max(300), step: z.int().min(0) });

const questionSchema = z.object({
  id: z.string(),
  /** `outside` text is not the user's: it came from `send`. */
  origin: z.enum(["user", "outside"]),
  text: z.string(),
  askedAt: z.number(),
  state: z.enum(["queued", "sent", "picked_up", "answered", "withdrawn"]),
  /** When it entered that state. */
  since: z.number(),
  /** The process that put it in that state. */
  session: z.string(),
  /** How it was last handed to Claude. One that is sent and has none waits for the plugin's mod to fetch it. */
  transport: transportSchema.optional(),
  answers: z.array(answerSchema),
  tour: tourStepSchema.optional(),
  /** The trace that was on show, as text. */
  flow: z.string().optional(),
  /** For one from the Changes view: what each of its comments is about, and the change as it was then. */
  change: z.object({ about: z.array(z.string()), context: z.string() }).optional(),
  /** The places that an outside event's stack frames name. */
  frames: z.array(z.object({ path: pathSchema, line: z.int() })).optional(),
});

export const threadSchema = z.object({
  version: z.literal(THREAD_VERSION),
  id: z.string(),
  /** Stored as it was first asked about. A page is told it with renames and moved lines followed. */
  subject: subjectSchema,
  memory: memorySchema.optional(),
  /** A resolved thread is no longer pinned to the map. */
  resolved: z.boolean(),
  questions: z.array(questionSchema).min(1),
});

export type Answer = z.infer<typeof answerSchema>;
export type Question = z.infer<typeof questionSchema>;
export type Thread = z.infer<typeof threadSchema>;
export type Transport = z.infer<typeof transportSchema>;

export interface SessionState {
  id: string;
  /** Whether Claude Code is connected to this process. */
  attached: boolean;
  /** The transport that is known to work. Once the channel or the mod has, the session uses no other. */
  transport?: Transport;
  /** The other live processes on this repo that have Claude attached. */
  peers: string[];
}

/** A setting or a version that keeps questions from Claude, in the words of `doctor`. */
export interface Obstacle {
  message: string;
  fix: string;
}

/** A tool approval that Claude Code is waiting for. */
export interface Approval {
  id: string;
  tool: string;
  description: string;
  preview: string;
  /** Set once a verdict is sent. The terminal may have answered first. */
  sent?: "allow" | "deny";
}

export type ConversationPush =
  | { type: "threads"; whole: boolean; changed: Thread[]; problems: string[] }
  | { type: "session"; session: SessionState };

export type ApprovalsPush = { type: "approvals"; approvals: Approval[] };

export function isOpen({ state }: Question): boolean {
  return state !== "answered" && state !== "withdrawn";
}

/** An open question that no live Claude has been given, so it waits for the user to offer it to one. */
export function isStranded(question: Question, { id, attached, peers }: SessionState): boolean {
  return isOpen(question) && !(question.session === id ? attached : peers.includes(question.session));
}
