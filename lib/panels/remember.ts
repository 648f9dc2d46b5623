import type { Citation } from "../protocol/citations.ts";
import type { Anchor } from "../protocol/panel.ts";
import { captureAnchor } from "./anchors.ts";
import { checkCitation, type Memory, placeOf } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";

/** Remembers the code behind citations and subjects. What `earlier` has is kept, so an edit freshens nothing. */
export async function remember(
  code: CodeView,
  citations: Citation[],
  paths: string[],
  earlier: Memory = {},
): Promise<Memory> {
  const anchors = new Map<string, Anchor>();
  const sketches = new Map<string, string>();
  const places = citations.map((citation) => ({ citation, place: placeOf(code, citation.target) }));
  for (const { citation, place } of places) {
    if (place.kind !== "lines") continue;
    const known = earlier.anchors?.[citation.target];
    if (known) anchors.set(citation.target, known);
    else if ((await checkCitation(code, citation)).status === "fresh") {
      anchors.set(
        citation.target,
        captureAnchor(await code.source(place.path), place.start - 1, place.end - place.start + 1),
      );
    }
  }
  for (const path of new Set([...paths, ...places.map(({ place }) => place.path)])) {
    const sketch = await code.sketch(path) ?? new Map(Object.entries(earlier.sketches ?? {})).get(path);
    if (sketch) sketches.set(path, sketch);
  }
  return { anchors: Object.fromEntries(anchors), sketches: Object.fromEntries(sketches) };
}

/** The memory with each changed citation's code as it is now, for when a person has found the text still true. */
export async function rememberAfresh(code: CodeView, citations: Citation[], earlier: Memory): Promise<Memory> {
  const anchors = { ...earlier.anchors };
  for (const citation of citations) {
    const { status, path, start, end } = await checkCitation(code, citation, earlier);
    if (status === "changed" && start && end) {
      anchors[citation.target] = captureAnchor(await code.source(path), start - 1, end - start + 1);
    }
  }
  return { anchors, sketches: earlier.sketches };
}
