import { roleOf } from "../graph/mod.ts";
import {
  type ChangedExport,
  type ChangedFile,
  type Changes,
  EXPORT_CHANGES,
  type Violation,
} from "../protocol/changes.ts";
import { count, firstOf } from "../text/words.ts";
import type { Edge } from "../protocol/graph.ts";
import { answerText } from "./answer.ts";
import { listSection, problemText, targetText } from "./graph.ts";
import { quotePath } from "./subject_context.ts";

function fileText({ file, status, was, added, removed }: ChangedFile): string {
  return `${status.padEnd(8)}  ${was ? `${quotePath(was)} -> ` : ""}${quotePath(file)}${
    added + removed > 0 ? `  +${added} -${removed}` : ""
  }`;
}

/** The imports of source come before those of tests, and those that exist at run time first. */
function edgeTexts(edges: Edge[]): string[] {
  const rank = ({ from, kind }: Edge): number => (roleOf(from, false) === "source" ? 0 : 2) + (kind === "type" ? 1 : 0);
  return edges.toSorted((a, b) => rank(a) - rank(b))
    .map((edge) => `${quotePath(edge.from)} ${targetText(edge)}`);
}

function violationText({ severity, rule, from, to }: Violation): string {
  return `${severity} ${rule}: ${quotePath(from)}${to === from ? "" : ` -> ${quotePath(to)}`}`;
}

function exportText({ file, name, change, untouchedCallers: sites }: ChangedExport): string {
  const places = firstOf([...new Set(sites.map(({ file, line }) => `${quotePath(file)}:${line}`))], 4).join(", ");
  return `${quotePath(file)}#${name}: ${EXPORT_CHANGES[change]}${
    places && `\n    ${count(sites.length, "use")} in untouched files: ${places}`
  }`;
}

/** What a change does to the structure, gravest first, in about `limit` tokens. */
export function changesText(changes: Changes, limit?: number): string {
  const { base: { name, commit, title }, files, addedEdges, removedEdges } = changes;
  const base = commit ? `${name} (${commit.slice(0, 7)} ${title})` : "an empty repo, as there is no commit yet";
  if (files.length === 0) return answerText(changes, [`Nothing differs from ${base}.`], limit);
  const largestFirst = files.toSorted((a, b) => b.added + b.removed - a.added - a.removed);
  return answerText(changes, [
    `Against ${base}: ${count(files.length, "file")} changed, ${
      count(addedEdges.length, "import")
    } added, ${removedEdges.length} removed.`,
    listSection("New problems:", "problem", changes.newProblems.map(problemText), 2),
    listSection(
      "New cycles:",
      "cycle",
      changes.newCycles.map((ring) => [...firstOf(ring.map(quotePath), 8), quotePath(ring[0])].join(" -> ")),
      2,
    ),
    listSection("New rule violations:", "violation", changes.newViolations.map(violationText), 2),
    listSection("Files:", "file", largestFirst.map(fileText), 2),
    listSection("Added imports:", "import", edgeTexts(addedEdges), 2),
    listSection("No longer type-only:", "import", edgeTexts(changes.newlyRuntimeEdges)),
    listSection("Removed imports:", "import", edgeTexts(removedEdges)),
    listSection(
      "New outside packages:",
      "package",
      changes.newPackages.map(({ name, importers }) =>
        `${name}, in ${firstOf(importers.map(quotePath), 3).join(", ")}`
      ),
    ),
    listSection("Changed exports:", "export", changes.exports.map(exportText), 3),
    listSection("Tests that reach the change, nearest first:", "test", changes.tests.map(quotePath), 0.5),
  ], limit);
}
