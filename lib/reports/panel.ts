import { citationKey, citationsOf, panelPath } from "../protocol/citations.ts";
import { atPresentPlaces } from "../protocol/retarget.ts";
import { formatSubject } from "../protocol/subject.ts";
import { clip, firstOf } from "../text/words.ts";
import type { Panel } from "../protocol/panel.ts";
import { oneLine, quotePath } from "./quote.ts";

const FRESHNESS = {
  fresh: "fresh",
  drifted: "its citations hold, but the subject has changed elsewhere",
  stale: "stale",
};

export function panelHeadline({ id, title, subject, freshness, editedByPerson, steps }: Panel): string {
  const edited = editedByPerson ? "; edited by a person, so keep their wording" : "";
  const name = `${steps?.length ? "Tour " : ""}${JSON.stringify(title)} on ${quotePath(formatSubject(subject))}`;
  return `${name} (${FRESHNESS[freshness]}${edited}) in ${quotePath(panelPath(id))}`;
}

/** A panel in a list. */
export function panelLine(panel: Panel): string {
  return `${panelHeadline(panel)}${panel.summary ? `: ${JSON.stringify(panel.summary)}` : ""}`;
}

/** Exactly what no longer holds in a panel, and where moved code is now. */
export function panelChanges(panel: Panel): string[] {
  const followed = citationsOf(panel).flatMap((citation) => {
    const { status, path, start, end, diff } = panel.citations[citationKey(citation)] ?? {};
    const now = quotePath(start && end ? formatSubject({ kind: "lines", path, start, end }) : path ?? "");
    if (status === "moved") return [`${quotePath(citation.target)} moved unchanged to ${now}`];
    const edits = (diff ?? []).filter((line) => line[0] !== " ").map((line) => `  ${clip(line, 200)}`);
    const fate = start ? `is now about ${now}` : "was deleted";
    return diff ? [[`${quotePath(citation.target)} ${fate}:`, ...firstOf(edits, 30)].join("\n")] : [];
  });
  return [...firstOf(panel.faults.map(oneLine), 20), ...firstOf(followed, 20)];
}

/** A panel as Claude needs it to build on it or mend it, with its citations at the code's present places. */
export function panelText(panel: Panel): string {
  const { summary, markdown, blocks, steps } = atPresentPlaces(panel);
  const changes = panelChanges(panel);
  return [
    panelHeadline(panel),
    ...changes.length > 0 ? ["Since it was written:", ...changes] : [],
    ...summary ? [`Summary: ${summary}`] : [],
    markdown,
    ...blocks?.length ? [`blocks: ${JSON.stringify(blocks)}`] : [],
    ...steps?.length ? [`steps: ${JSON.stringify(steps)}`] : [],
  ].join("\n");
}
