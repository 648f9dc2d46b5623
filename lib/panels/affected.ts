import type { GraphIndex } from "../protocol/graph_index.ts";
import type { Panel } from "../protocol/panel.ts";
import { ancestorsOf } from "../protocol/paths.ts";
import { subjectPaths } from "../protocol/subject.ts";
import { isRouteName } from "../protocol/system.ts";

function withFolders(files: Iterable<string>): Set<string> {
  return new Set([...files].flatMap((file) => [file, ...ancestorsOf(file)]));
}

/** The key of a citation or an arrow is a JSON list of the names in it. */
function namesRoute({ subject, citations, arrows }: Panel): boolean {
  const names = Object.keys({ ...citations, ...arrows }).flatMap((key): string[] => JSON.parse(key));
  return subject.kind === "route" || names.some(isRouteName);
}

/** Says whether edits to some files can change the result of checking a panel. */
export function affectedBy(index: GraphIndex, edited: Set<string>): (panel: Panel) => boolean {
  const touched = withFolders(edited);
  let dependents: Set<string> | undefined;
  // Where an import or a call leads depends on every barrel and type on its way.
  function mayLeadElsewhere(end: string): boolean {
    dependents ??= withFolders(index.dependentsOf(edited));
    return dependents.has(end) || !index.has(end);
  }
  return (panel) => {
    const { freshness, subject, citations, arrows } = panel;
    if (edited.size === 0) return false;
    // A part of a route's path can come from any file.
    if (namesRoute(panel)) return true;
    const paths = [...subjectPaths(subject), ...Object.values(citations).map(({ path }) => path)];
    const ends = Object.values(arrows).flatMap(({ paths = [] }) => paths);
    if (subject.kind === "edge") ends.push(...subjectPaths(subject));
    // Code that left its file is looked for in all the others.
    if (Object.values(citations).some(({ cameFrom }) => cameFrom)) return true;
    return freshness === "stale" || paths.some((path) => touched.has(path)) || ends.some(mayLeadElsewhere);
  };
}
