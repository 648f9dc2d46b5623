import * as z from "zod";
import { folderOf } from "../../lib/map/split.ts";
import { LAYERS } from "../../lib/map/types.ts";
import { isWithin, ROOT } from "../../lib/protocol/paths.ts";
import { pointerPaths, pointerSchema } from "../../lib/protocol/pointer.ts";
import { subjectSchema } from "../../lib/protocol/subject_schema.ts";

export const COLOURINGS = ["size", "importers", "commits", "notes", "unused"] as const;

function optional<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> {
  return schema.optional().catch(undefined);
}

/** A step of a trace from one file to another. A trace forks, so the order of its files does not tell these. */
const hopSchema = z.object({ from: z.string(), to: z.string(), isRequest: z.boolean() });

/** A service that a trace reaches, and the file that calls it. */
const serviceUseSchema = z.object({ file: z.string(), service: z.string() });

/** A field that does not fit, as in a mistyped URL, takes its default. */
const viewSchema = z.object({
  page: z.enum(["map", "notes", "changes", "routes"]).catch("map"),
  root: z.string().catch(ROOT),
  open: z.array(z.string()).catch([]),
  focus: optional(z.string()),
  focusGroups: optional(z.array(z.string())),
  only: optional(z.array(z.string())),
  shown: z.array(z.enum(LAYERS)).catch([]),
  colouring: optional(z.enum(COLOURINGS)),
  selection: optional(subjectSchema),
  /** The services to show, in place of a selection. */
  services: optional(z.array(z.string()).min(1)),
  /** Whether the arrows of Claude's notes are drawn on the map. */
  arrows: optional(z.boolean()),
  /** The one thread to show and follow up, in place of all on the selection. */
  thread: optional(z.string()),
  source: optional(
    z.object({ path: z.string(), start: optional(z.int()), end: optional(z.int()), formatted: optional(z.boolean()) }),
  ),
  /** The trace that is open on the selection. */
  trace: optional(z.object({ from: z.string(), to: optional(z.string()) })),
  /** The text whose matches are listed while nothing is selected. */
  text: optional(z.string()),
  note: optional(z.string()),
  tour: optional(z.object({ panel: z.string(), step: z.int() })),
  base: z.string().catch("HEAD"),
  pointer: optional(
    pointerSchema.extend({ hops: z.array(hopSchema).optional(), uses: z.array(serviceUseSchema).optional() }),
  ),
});

/** Everything that Back undoes. */
export type View = z.infer<typeof viewSchema>;

const TEXT_FIELDS = ["page", "root", "focus", "colouring", "thread", "text", "note", "base"];
const LONGEST_FIELD = 8000;

/** Lit or coloured files are worth keeping in any folder that has some. A focus or a path belongs to one picture. */
function pointerAfterMove({ pointer, root, focus }: View): View["pointer"] {
  if (!pointer || pointer.focus || pointer.path?.length || focus) return undefined;
  return pointerPaths(pointer).some((path) => isWithin(path, folderOf(root))) ? pointer : undefined;
}

/** The view after a change, without what only made sense in the picture that the change leaves. */
export function changeView(view: View, change: Partial<View>): View {
  const next = { ...view, ...change };
  const moved = next.root !== view.root || next.focus !== view.focus || (!!view.only && "root" in change);
  return {
    ...next,
    ...next.focus !== view.focus && { focusGroups: undefined },
    ...moved && { only: undefined, pointer: pointerAfterMove(next) },
    // A text search colours the map too, so the two cannot show together.
    ...view.text && change.colouring && { text: undefined, pointer: undefined },
    ...next.pointer !== view.pointer && { only: undefined },
    ...("selection" in change || "page" in change) && { services: undefined },
    ...change,
  };
}

export function parseView(stored: unknown): View {
  return viewSchema.parse(typeof stored === "object" && stored !== null ? stored : {});
}

/** The fields that differ from the first screen's, as a URL's fragment. One too long for a URL lives in the history alone. */
export function encodeView(view: View): string {
  const defaults = new Map(Object.entries(parseView({})).map(([key, value]) => [key, JSON.stringify(value)]));
  const fields = Object.entries(view).filter(([key, value]) => JSON.stringify(value) !== defaults.get(key))
    .map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]);
  return new URLSearchParams(fields.filter(([, text]) => text.length <= LONGEST_FIELD)).toString().replaceAll(
    "%2F",
    "/",
  );
}

export function decodeView(fragment: string): View {
  const fields = [...new URLSearchParams(fragment)].flatMap(([key, text]) => {
    try {
      return [[key, TEXT_FIELDS.includes(key) ? text : JSON.parse(text)]];
    } catch {
      return [];
    }
  });
  return parseView(Object.fromEntries(fields));
}
