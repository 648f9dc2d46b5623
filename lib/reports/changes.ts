import { groupFindings } from "../protocol/changes.ts";
import type { ChangedExport, ChangedFile, Changes, Finding, Place } from "../protocol/changes.ts";
import { baseLabel, checkedText } from "../protocol/changes_text.ts";
import type { Edge } from "../protocol/graph.ts";
import { clip, count, firstOf } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { targetText } from "./graph.ts";
import { oneLine, quotePath, quotePlace } from "./quote.ts";

const PLACES_SHOWN = 4;

export function fileText({ file, status, was, added, removed }: ChangedFile): string {
  const size = added + removed > 0 ? `  +${added} -${removed}` : "";
  return `${status.padEnd(8)}  ${was ? `${quotePath(was)} -> ` : ""}${quotePath(file)}${size}`;
}

function placesText(places: Place[], most: number): string {
  const texts = places.map((place) => `${quotePlace(place)}${place.old ? " (at the base)" : ""}`);
  return firstOf([...new Set(texts)], most).join(", ");
}

/** Every place of a break has to be fixed, so more of them are named. */
function findingText({ kind, text, places }: Finding): string {
  return `${oneLine(text)}\n    ${placesText(places, kind === "break" ? 5 * PLACES_SHOWN : PLACES_SHOWN)}`;
}

function exportText({ file, name, change, untouchedCallers: sites }: ChangedExport): string {
  const uses = sites.length > 0
    ? `\n    ${count(sites.length, "untouched use")}: ${placesText(sites, PLACES_SHOWN)}`
    : "";
  return `${quotePath(file)}#${name}: ${change}${change === "signature" || change === "body" ? " changed" : ""}${uses}`;
}

/** The imports between files that are there on both sides. Those of a new or deleted file go without saying. */
function edgeTexts({ files, addedEdges, newlyRuntimeEdges, removedEdges }: Changes): string[] {
  const passing = new Set(
    files.filter(({ status }) => status === "added" || status === "deleted").map(({ file }) => file),
  );
  const texts = (label: string, edges: Edge[]): string[] =>
    edges.filter(({ from, to }) => !passing.has(from) && !passing.has(to))
      .map((edge) => `${label}  ${quotePath(edge.from)} ${targetText(edge)}`);
  return [texts("added   ", addedEdges), texts("now runs", newlyRuntimeEdges), texts("removed ", removedEdges)].flat();
}

/** How large a change is, as in "3 files changed (+10 -2)". */
export function sizeText(files: ChangedFile[]): string {
  const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side], 0);
  return `${count(files.length, "file")} changed (+${sum("added")} -${sum("removed")})`;
}

/** A change's findings, gravest first, and then what it is made of, in about `limit` tokens. */
export function changesText(changes: Changes, limit?: number): string {
  const { base, commits, files, findings, tests, testCommands } = changes;
  if (files.length === 0) {
    const title = base.title ? ` (${base.commit?.slice(0, 7)} ${base.title})` : "";
    return answerText(changes, [`Nothing differs from ${title ? base.name + title : baseLabel(base)}.`], limit);
  }
  const titles = firstOf(commits.map(({ id, title }) => `${id.slice(0, 7)} ${clip(title, 100)}`), 3);
  const reshaped = changes.exports.filter(({ change }) => change === "removed" || change === "signature");
  return answerText(changes, [
    [`Against ${baseLabel(base)}: ${sizeText(files)}.`, ...titles].join("\n  "),
    ...groupFindings(findings).map(({ title, findings: some }) =>
      listSection(`${title}:`, "finding", some.map(findingText), some[0].kind === "break" ? 12 : 5)
    ),
    checkedText(changes),
    listSection("Removed exports and changed signatures:", "export", reshaped.map(exportText), 1.5),
    listSection(
      "Tests that reach the change, nearest first:",
      "test",
      firstOf(tests.map(quotePath), limit ? tests.length : 8),
    ),
    listSection("To run the nearest:", "command", testCommands, 2),
    listSection("Files:", "file", files.toSorted((a, b) => b.added + b.removed - a.added - a.removed).map(fileText), 2),
    listSection("Imports between files that were there before:", "import", edgeTexts(changes), 0.5),
  ], limit);
}
