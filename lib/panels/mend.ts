import { type Citation, citationKey, citationsOf } from "../protocol/citations.ts";
import { contentSchema, type Panel, type PanelContent } from "../protocol/panel.ts";
import { parse } from "../protocol/parse.ts";
import { atPresentPlaces, retarget } from "../protocol/retarget.ts";
import { formatSubject } from "../protocol/subject.ts";
import { clip, count } from "../text/words.ts";
import { checkCitation } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { withoutComments } from "./comments.ts";
import { contentOf } from "./format.ts";
import { findSpan, namesFile } from "./spans.ts";

/** How many lines a range may be off and still be corrected. */
const NEARBY = 30;

/** The range that was meant, if each of the citation's spans stands in just one place near the one that was given. */
async function meantTarget(code: CodeView, citation: Citation): Promise<string | undefined> {
  const place = code.place(citation.target);
  const spans = citation.spans.filter((span) => !namesFile(span, place.path));
  if (place.kind !== "lines" || spans.length === 0) return undefined;
  if ((await checkCitation(code, citation)).status === "fresh") return undefined;
  const { path } = place;
  const lines = await code.source(path).then(({ lines }) => withoutComments(path, lines), () => []);
  const found = spans.map((span) =>
    findSpan(lines, span).filter(({ start }) => start >= place.start - NEARBY && start <= place.end + NEARBY)
  );
  if (found.some((places) => new Set(places.map(({ start }) => start)).size !== 1)) return undefined;
  const start = Math.min(...found.map(([{ start }]) => start));
  const end = Math.max(...found.map(([{ end }]) => end));
  // A declaration is cited whole, unless it is much longer than the given range. Of other code, only the spans are.
  const outline = await code.symbols?.outline(path).catch(() => undefined);
  const endLine = outline?.symbols.find(({ line }) => line === start)?.endLine ?? end;
  const length = place.end - place.start + 1;
  const last = endLine < start + 2 * length ? endLine : start + length - 1;
  return formatSubject({ kind: "lines", path, start, end: Math.max(end, last) });
}

/** The content with each range corrected that missed its code by a few lines. */
export async function correctRanges(code: CodeView, content: PanelContent): Promise<PanelContent> {
  const meant = new Map<string, string | undefined>();
  for (const citation of citationsOf(content)) {
    meant.set(citationKey(citation), await meantTarget(code, citation));
  }
  return retarget(content, (citation) => meant.get(citationKey(citation)));
}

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
