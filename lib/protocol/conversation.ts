import * as z from "zod";
import { pathSchema, subjectSchema } from "./subject_schema.ts";

export const THREAD_VERSION = 1;

const answerSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("markdown"), markdown: z.string(), fromTerminal: z.boolean().optional() }),
  z.object({ kind: z.literal("panel"), panel: z.string(), title: z.string() }),
  z.object({ kind: z.literal("callers"), symbol: z.string() }),
]);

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
  answers: z.array(answerSchema),
  /** The places that an outside event's stack frames name. */
  frames: z.array(z.object({ path: pathSchema, line: z.int() })).optional(),
});

export const threadSchema = z.object({
  version: z.literal(THREAD_VERSION),
  id: z.string(),
  subject: subjectSchema,
  /** A resolved thread is no longer pinned to the map. */
  resolved: z.boolean(),
  questions: z.array(questionSchema).min(1),
});

export type Answer = z.infer<typeof answerSchema>;
export type Question = z.infer<typeof questionSchema>;
export type Thread = z.infer<typeof threadSchema>;

/** How questions reach Claude. */
export type Transport = "channel" | "mod" | "pull";

export interface SessionState {
  id: string;
  /** Whether Claude Code is connected to this process. */
  attached: boolean;
  /** The transport by which a question was last picked up; until then none is known to work. */
  transport?: Transport;
  /** The other live processes on this repo that have Claude attached. */
  peers: string[];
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
