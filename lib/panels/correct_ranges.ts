import { type Citation, citationKey, citationsOf } from "../protocol/citations.ts";
import type { PanelContent } from "../protocol/panel.ts";
import { retarget } from "../protocol/retarget.ts";
import { formatSubject } from "../protocol/subject.ts";
import { checkCitation } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { withoutComments } from "./comments.ts";
import { claimsAmong, findSpan } from "./spans.ts";

/** How many lines a range may be off and still be corrected. */
const NEARBY = 30;

/** The range that was meant, if each of the citation's spans stands in just one place near the one that was given. */
async function meantTarget(code: CodeView, citation: Citation): Promise<string | undefined> {
  const place = code.place(citation.target);
  const spans = claimsAmong(citation.spans, place.path);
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
