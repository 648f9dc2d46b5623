import { citationKey, citationsOf } from "../protocol/citations.ts";
import { contentSchema, type Panel, type PanelContent } from "../protocol/panel.ts";
import { parse } from "../protocol/parse.ts";
import { atPresentPlaces } from "../protocol/retarget.ts";
import { clip, count } from "../text/words.ts";
import { contentOf } from "./format.ts";

interface Edit {
  old: string;
  new: string;
}

/** The content after each edit in turn. An edit's `old` must stand exactly once, in any of its texts. */
export function editContent(content: PanelContent, edits: Edit[]): PanelContent {
  let json = JSON.stringify(contentOf(content));
  for (const edit of edits) {
    let found = 0;
    json = JSON.stringify(JSON.parse(json), (key, value) => {
      if (typeof value !== "string" || key === "type") return value;
      const pieces = value.split(edit.old);
      found += pieces.length - 1;
      return pieces.join(edit.new);
    });
    if (found !== 1) {
      const text = JSON.stringify(clip(edit.old, 100));
      throw new Error(`Cannot mend the panel: it has ${text} in ${count(found, "place")}, not in one`);
    }
  }
  return parse(contentSchema, JSON.parse(json), "mend the panel");
}

/** A saved panel's content after edits, with its citations at the code's present places. */
export function editPanel(panel: Panel, edits: Edit[]): PanelContent {
  const content = editContent(atPresentPlaces(panel), edits);
  // Other code has moved into the place of what was deleted, and a citation that names nothing would hold for it.
  const remaining = new Set(citationsOf(content).map(citationKey));
  const lost = citationsOf(panel).filter((citation) => {
    const { status, confirmable } = panel.citations[citationKey(citation)] ?? {};
    return status === "changed" && !confirmable && remaining.has(citationKey(citation));
  });
  if (lost.length === 0) return content;
  const targets = lost.map(({ target }) => target).join(", ");
  throw new Error(`Cannot mend the panel: the code at ${targets} is gone, so edit or remove what cites it`);
}
