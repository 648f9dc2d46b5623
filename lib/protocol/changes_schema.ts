import * as z from "zod";
import { pathSchema } from "./subject_schema.ts";

const lineSchema = z.int().min(1).optional();

/** A file, or some of its lines. With `old`, they are those of the base. */
export const rangeSchema = z.object({
  file: pathSchema,
  start: lineSchema,
  end: lineSchema,
  old: z.boolean().optional(),
});

/** What one comment of a review is about. `quote` is how its lines began, where they have changed since. */
export const topicSchema = z.object({
  ranges: z.array(rangeSchema).min(1).max(100),
  finding: z.string().max(2000).optional(),
  quote: z.string().max(300).optional(),
});
