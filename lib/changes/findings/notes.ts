import type { Panels } from "../../panels/mod.ts";
import { panelPath } from "../../protocol/citations.ts";
import type { ChangedFile, Finding } from "../../protocol/changes.ts";
import type { Panel } from "../../protocol/panel.ts";
import { isWithin } from "../../protocol/paths.ts";
import { subjectPaths } from "../../protocol/subject.ts";
import type { Found } from "../comparison.ts";
import { code } from "./wording.ts";

/** The paths at which a stale note no longer holds. */
function faultyPaths({ citations, arrows, subject }: Panel): string[] {
  const cited = Object.values(citations).filter(({ status }) => status === "changed" || status === "broken");
  const drawn = Object.values(arrows).filter(({ status }) => status === "broken").flatMap(({ paths = [] }) => paths);
  return cited.length + drawn.length > 0 ? [...cited.map(({ path }) => path), ...drawn] : subjectPaths(subject);
}

/** The stale notes that rest on a changed file. One that was stale for other reasons is not this change's. */
export async function notesFound(files: ChangedFile[], store: Panels): Promise<Found> {
  const { panels } = await store.current();
  const findings = [...panels.values()].filter(({ freshness }) => freshness === "stale").flatMap((panel): Finding[] => {
    const paths = faultyPaths(panel);
    const causes = files.filter(({ file, was = file }) =>
      paths.some((path) => isWithin(file, path) || isWithin(was, path))
    );
    const places = [
      { file: panelPath(panel.id), note: panel.faults[0] },
      ...causes.map(({ file }) => ({ file })),
    ];
    return causes.length > 0 ? [{ kind: "note", text: `The note ${code(panel.title)} went stale`, places }] : [];
  });
  return { findings, checked: panels.size > 0 ? ["notes"] : [] };
}
