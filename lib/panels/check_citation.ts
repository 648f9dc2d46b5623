import { type Citation, citationKey } from "../protocol/citations.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Anchor, CitationState, Memory, Panel } from "../protocol/panel.ts";
import { codeOf } from "../protocol/routes.ts";
import type { LinesSubject } from "../protocol/subject_schema.ts";
import { mayHoldSecrets } from "../repo/mod.ts";
import { messageOf } from "../text/words.ts";
import { checkAsWritten } from "./as_written.ts";
import type { CodeView } from "./code_view.ts";
import { findElsewhere, type Match } from "./elsewhere.ts";
import { followPath } from "./follow.ts";
import { claimsAmong } from "./spans.ts";
import { diffLines, findLines, resemble } from "./trace_change.ts";

/** Where indentation has meaning, lines may be indented together but not apart. */
function isNestedOtherwise(path: string, old: string[], now: string[]): boolean {
  const nesting = (lines: string[]): string => {
    const widths = lines.map((line) => line.search(/\S/)).filter((width) => width >= 0);
    const levels = [...new Set(widths)].sort((a, b) => a - b);
    return widths.map((width) => levels.indexOf(width)).join();
  };
  return /\.(pyi?|ya?ml)$/.test(path) && nesting(old) !== nesting(now);
}

/** Where cited lines are now, or what they became. `path` is their file under its present name, unless it is gone. */
async function locate(
  code: CodeView,
  cited: LinesSubject,
  path: string | undefined,
  anchor: Anchor,
): Promise<Match | undefined> {
  if (!path) return await findElsewhere(code, cited.path, anchor);
  const source = await code.source(path);
  const found = findLines(source, anchor, cited.start - 1);
  const here = found && { path, ...found };
  // Lines that do not resemble the cited ones, such as a re-export, suggest that the code moved to another file.
  if (found && (found.isExact || resemble(anchor.lines, source.lines.slice(found.at, found.end)))) return here;
  return await findElsewhere(code, path, anchor) ?? here;
}

/** Judges a citation by the lines that it cited. */
async function checkAnchor(
  code: CodeView,
  cited: LinesSubject,
  path: string | undefined,
  anchor: Anchor,
  claims: string[],
): Promise<CitationState> {
  const { lines } = anchor;
  const found = await locate(code, cited, path, anchor);
  if (!found) {
    return path
      ? { status: "changed", path, lines, diff: diffLines(lines, []), problem: "the cited code is gone" }
      : { status: "changed", path: cited.path, lines, problem: "the file is gone" };
  }
  const now = { path: found.path, start: found.at + 1, end: found.end };
  const hasLeft = found.path !== path;
  const origin = hasLeft && { cameFrom: cited.path };
  // The link's text must fit the lines as they are now. It may have been edited, too.
  const written = await checkAsWritten(code, { kind: "lines", ...now }, claims);
  const present = (await code.source(found.path)).lines.slice(found.at, found.end);
  if (found.isExact && (!hasLeft || anchor.alone) && !isNestedOtherwise(found.path, lines, present)) {
    const hasMoved = written.status === "fresh" && (now.path !== cited.path || now.start !== cited.start);
    return { ...written, ...origin, ...hasMoved && { status: "moved" } };
  }
  const fate = hasLeft
    ? `the cited code left its file, and "${found.path}" has code like it`
    : "the cited code changed";
  return {
    status: "changed",
    ...now,
    ...origin,
    lines,
    diff: diffLines(lines, present, { exact: found.isExact }),
    problem: [fate, written.problem].filter(Boolean).join("; "),
    confirmable: written.status === "fresh",
  };
}

/** With no `memory`, the citation has just been written, and must name the code's present place. */
export async function checkCitation(
  code: CodeView,
  { target, spans }: Citation,
  memory?: Memory,
): Promise<CitationState> {
  const place = code.place(target);
  try {
    if (place.kind === "route") {
      const [handler] = (await code.routes(place.name)).map(codeOf);
      return { status: "fresh", path: handler?.file ?? place.path, start: handler?.line, end: handler?.endLine };
    }
    const anchor = memory?.anchors?.[target];
    const path = memory ? await followPath(code, place.path, memory) : place.path;
    const claims = claimsAmong(spans, place.path);
    if (place.kind === "lines" && anchor) {
      const present = path && code.index.has(path) ? path : undefined;
      if (present || !mayHoldSecrets(place.path)) return await checkAnchor(code, place, present, anchor, claims);
      return { status: "changed", path: place.path, problem: "the file is gone" };
    }
    const state = await checkAsWritten(code, { ...place, path: path ?? place.path }, claims);
    return state.status === "fresh" && state.path !== place.path ? { ...state, status: "moved" } : state;
  } catch (error) {
    return { status: "broken", path: place.path, problem: messageOf(error) };
  }
}

/** Checks the citations of one text, by `citationKey`. */
export async function checkCitations(
  code: CodeView,
  citations: Citation[],
  memory?: Memory,
): Promise<Panel["citations"]> {
  const states: Panel["citations"] = {};
  for (const citation of citations.slice(0, LIMITS.citationsPerPanel)) {
    states[citationKey(citation)] ??= await checkCitation(code, citation, memory);
  }
  return states;
}
