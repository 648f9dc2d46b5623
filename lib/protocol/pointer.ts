import * as z from "zod";
import { pathSchema } from "./subject_schema.ts";

export const MOST_LIT = 5000;
export const MOST_PATH_STEPS = 200;

export const pointerSchema = z.object({
  caption: z.string().max(200).optional().describe("One line over the map that says what is shown"),
  focus: pathSchema.optional().describe("A file or folder to show alone with its importers and imports"),
  highlight: z.array(pathSchema).max(MOST_LIT).optional().describe("Files or folders to light up"),
  path: z.array(pathSchema).max(MOST_PATH_STEPS).optional().describe("Files or folders in order, drawn as a path"),
  values: z.record(pathSchema, z.number()).optional().describe("A number per file or folder to colour the map by"),
  legend: z.string().max(80).optional().describe('What the values count, such as "errors today"'),
  combine: z.enum(["sum", "mean", "max"]).optional().describe("How a folder's value follows from its files' (sum)"),
});

/** Something pointed out on the map, by Claude, a tour or a stack trace. */
export type Pointer = z.infer<typeof pointerSchema>;

export type PointerPush = { type: "pointer"; pointer: Pointer };

export function pointerPaths({ focus, highlight = [], path = [], values = {} }: Pointer): string[] {
  return focus ? [focus] : [...highlight, ...path, ...Object.keys(values)];
}
