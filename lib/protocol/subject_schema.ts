import * as z from "zod";
import { LONGEST_PATTERN } from "./groups.ts";

/** A path from the repo's root, or `.` for the repo itself. */
export const pathSchema = z.string().min(1).max(4096);
/** A path, or the pattern of a group. */
export const partSchema = z.string().min(1).max(LONGEST_PATTERN);
const lineSchema = z.int().min(1);

export const subjectSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("path"), path: pathSchema }),
  z.object({ kind: z.literal("symbol"), path: pathSchema, name: z.string().min(1).max(1024) }),
  // A route is known by its name alone. Its path is the file that handles it, or `.` while that is unknown.
  z.object({ kind: z.literal("route"), path: pathSchema, name: z.string().min(1).max(1024) }),
  z.object({ kind: z.literal("lines"), path: pathSchema, start: lineSchema, end: lineSchema }),
  z.object({ kind: z.literal("edge"), from: partSchema, to: partSchema }),
  z.object({ kind: z.literal("group"), paths: z.array(partSchema).min(1).max(1000) }),
]);

/** What a question or a panel is about. */
export type Subject = z.infer<typeof subjectSchema>;
export type RouteSubject = Extract<Subject, { kind: "route" }>;
export type LinesSubject = Extract<Subject, { kind: "lines" }>;
/** A subject that lies in one file or folder. */
export type PathSubject = Extract<Subject, { path: string }>;
