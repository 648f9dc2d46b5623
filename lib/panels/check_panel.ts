import { arrowKey, arrowsOf, type Citation, citationKey, citationsOf } from "../protocol/citations.ts";
import { formatSubject, subjectPaths } from "../protocol/subject.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Panel, PanelFile } from "../protocol/panel.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import type { Symbols } from "../symbols/mod.ts";
import { checkArrow } from "./check_arrow.ts";
import { candidatesFor, checkCitation } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { contentOf, isEditedByPerson } from "./format.ts";

export type Verdict = Omit<Panel, "id" | "revision">;

function describeCitation({ target, spans }: Citation): string {
  return spans.length > 0 ? `[\`${spans.join("` `")}\`](${target})` : target;
}

async function followSubject(code: CodeView, file: PanelFile): Promise<Subject> {
  const subject = code.subject(file.subject);
  const follow = async (path: string): Promise<string> => (await candidatesFor(code, path, file))[0] ?? path;
  if (subject.kind === "edge") return { ...subject, from: await follow(subject.from), to: await follow(subject.to) };
  if (subject.kind === "group") return { ...subject, paths: await Promise.all(subject.paths.map(follow)) };
  return { ...subject, path: await follow(subject.path) };
}

/** Holds everything that a panel claims against today's code. Without `symbols`, its calls are left for later. */
export async function checkPanel(code: CodeView, symbols: Symbols | undefined, file: PanelFile): Promise<Verdict> {
  const subject = await followSubject(code, file);
  const faults = subjectPaths(subject).filter((path) => !code.index.has(path))
    .map((path) => `The subject ${code.index.explainMissing(path)}`);
  if (faults.length === 0 && subject.kind === "symbol") {
    const { problem } = await checkCitation(code, { target: formatSubject(subject), spans: [] });
    if (problem) faults.push(`The subject ${formatSubject(subject)}: ${problem}`);
  }
  const cited = citationsOf(file);
  if (cited.length > LIMITS.citationsPerPanel) {
    faults.push(`It has ${cited.length} citations, and only ${LIMITS.citationsPerPanel} are checked`);
  }
  const citations: Panel["citations"] = {};
  for (const citation of cited.slice(0, LIMITS.citationsPerPanel)) {
    const { problem } = citations[citationKey(citation)] = await checkCitation(code, citation, file);
    if (problem) faults.push(`${describeCitation(citation)}: ${problem}`);
  }
  const arrows: Panel["arrows"] = {};
  for (const arrow of arrowsOf(file)) {
    const { problem } = arrows[arrowKey(arrow)] = await checkArrow(code, symbols, arrow, file);
    if (problem) faults.push(`Arrow "${arrow.from}" ${arrow.kind} "${arrow.to}": ${problem}`);
  }
  const drifted = file.subjectHash !== undefined && file.subjectHash !== await code.subjectHash(subject);
  return {
    ...contentOf(file),
    subject,
    freshness: faults.length > 0 ? "stale" : drifted ? "drifted" : "fresh",
    faults,
    editedByPerson: isEditedByPerson(file),
    kept: file.kept ?? [],
    citations,
    arrows,
  };
}
