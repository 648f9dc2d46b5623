import { arrowKey, arrowsOf, type Citation, citationKey, citationsOf } from "../protocol/citations.ts";
import { edgesBetween, modulesOf } from "../protocol/groups.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Arrow, ArrowState, Panel, PanelContent, PanelFile } from "../protocol/panel.ts";
import { formatSubject, subjectParts } from "../protocol/subject.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { traceText } from "../reports/trace.ts";
import { messageOf } from "../text/words.ts";
import { checkArrow } from "./check_arrow.ts";
import { checkCitation, checkCitations } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { followLines, followSubject } from "./follow.ts";
import { contentOf, isEditedByPerson } from "./format.ts";

function describeCitation({ target, spans }: Citation): string {
  return spans.length > 0 ? `[\`${spans.join("` `")}\`](${target})` : target;
}

/** For an edge, whether an import joins its ends. A panel may also explain a dependency that is not direct. */
export function isImported({ index }: CodeView, subject: Subject): boolean | undefined {
  return subject.kind === "edge" ? edgesBetween(index, subject.from, subject.to).length > 0 : undefined;
}

/** What a subject names that the repo does not have. A group lasts as long as any of its members does. */
export async function subjectFaults(code: CodeView, subject: Subject): Promise<string[]> {
  if (subject.kind === "route") return await code.routes(subject.name).then(() => [], (error) => [messageOf(error)]);
  const parts = subjectParts(subject);
  const missing = parts.filter((part) => !code.index.has(part) && modulesOf(code.index, part).length === 0);
  if (subject.kind === "group" && missing.length < parts.length) return [];
  if (missing.length > 0) return missing.map((path) => `The subject ${code.index.explainMissing(path)}`);
  if (subject.kind !== "symbol") return [];
  const { problem } = await checkCitation(code, { target: formatSubject(subject), spans: [] });
  return problem ? [`The subject ${formatSubject(subject)}: ${problem}`] : [];
}

/** A trace block is drawn from the code, so one that would be empty is refused. */
export async function traceFaults(code: CodeView, { blocks = [] }: PanelContent): Promise<string[]> {
  const faults = blocks.filter((block) => block.type === "trace").map(({ from, to }) =>
    code.symbols?.trace(from, to, { of: () => code.system() })
      .then((trace) => trace.paths.length > 0 ? undefined : traceText(trace), messageOf)
  );
  return (await Promise.all(faults)).flatMap((fault) => fault ? [`Its trace: ${fault}`] : []);
}

/** Release 0.1.0 kept no list, and saved a panel only if all its arrows held. */
function heldWhenWritten(file: PanelFile, arrow: Arrow): boolean {
  return arrow.kind !== "other" && (file.heldArrows?.includes(arrowName(arrow)) ?? !isEditedByPerson(file));
}

function arrowName({ from, kind, to }: Arrow): string {
  return `${from} ${kind} ${to}`;
}

/** What a panel's file records of its arrows, so that one that can no longer be confirmed is noticed. */
export function heldArrows(content: PanelContent, states: Panel["arrows"]): string[] | undefined {
  const checkable = arrowsOf(content).filter(({ kind }) => kind !== "other");
  const held = checkable.filter((arrow) => states[arrowKey(arrow)].status === "holds");
  return checkable.length > 0 ? [...new Set(held.map(arrowName))] : undefined;
}

/** Checks a panel's citations and arrows against today's code. A panel that is being written has no `file` yet. */
export async function checkClaims(
  code: CodeView,
  content: PanelContent,
  file?: PanelFile,
): Promise<Pick<Panel, "faults" | "citations" | "arrows">> {
  const cited = citationsOf(content);
  const citations = await checkCitations(code, cited, file);
  const faults = cited.flatMap((citation) => {
    const problem = citations[citationKey(citation)]?.problem;
    return problem ? [`${describeCitation(citation)}: ${problem}`] : [];
  });
  if (cited.length > LIMITS.citationsPerPanel) {
    faults.unshift(`It has ${cited.length} citations, and only ${LIMITS.citationsPerPanel} are checked`);
  }
  const arrows: Panel["arrows"] = {};
  for (const arrow of arrowsOf(content)) {
    const found = await checkArrow(code, arrow, file);
    const isLost = found.status === "unchecked" && file && heldWhenWritten(file, arrow);
    const state: ArrowState = isLost ? { status: "broken", problem: "the code no longer shows it" } : found;
    arrows[arrowKey(arrow)] = state;
    if (state.problem) faults.push(`Arrow "${arrow.from}" ${arrow.kind} "${arrow.to}": ${state.problem}`);
  }
  return { faults, citations, arrows };
}

/** The faults that say a stored panel's subject is gone. `isAsWritten`: its code has not changed since. */
async function lostSubject(code: CodeView, file: PanelFile, subject: Subject, isAsWritten: boolean): Promise<string[]> {
  // Release 0.1.0 took any name in the file for a symbol, and did not record whether an edge had an import.
  const faults = isAsWritten && subject.kind === "symbol" ? [] : await subjectFaults(code, subject);
  if (faults.length > 0) return faults;
  if ((file.imported ?? !isAsWritten) && isImported(code, subject) === false) {
    return [`The subject ${formatSubject(subject)}: there is no longer such an import`];
  }
  const isDeleted = subject.kind === "lines" && !await followLines(code, subject, file);
  return isDeleted ? [`The subject ${formatSubject(subject)}: those lines are gone`] : [];
}

/** Checks a stored panel against today's code. */
export async function checkPanel(code: CodeView, file: PanelFile): Promise<Omit<Panel, "id" | "revision">> {
  const subject = await followSubject(code, code.subject(file.subject), file);
  // Until a later round finds a route's file, there is nothing to compare.
  const isAsWritten = (subject.kind === "route" && !code.symbols) ||
    (file.subjectHash !== undefined && file.subjectHash === await code.subjectHash(subject));
  const claims = await checkClaims(code, file, file);
  const faults = [...await lostSubject(code, file, subject, isAsWritten), ...claims.faults];
  const confirmable = Object.values(claims.citations).filter((state) => state.confirmable);
  return {
    ...contentOf(file),
    subject,
    freshness: faults.length > 0 ? "stale" : isAsWritten || file.subjectHash === undefined ? "fresh" : "drifted",
    ...claims,
    faults,
    confirmable: confirmable.length === faults.length,
    editedByPerson: isEditedByPerson(file),
    kept: file.kept ?? [],
  };
}
