import type { Citation } from "../protocol/citations.ts";
import { parentOf } from "../protocol/paths.ts";
import { formatSubject } from "../protocol/subject.ts";
import { count, firstOf, messageOf } from "../text/words.ts";
import type { Anchor, CitationState, PanelFile } from "../protocol/panel.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { locateAnchor, traceChange } from "./anchors.ts";
import type { CodeView } from "./code_view.ts";
import { findSpan, namesFile } from "./spans.ts";

const MOST_SEARCHED = 200;

type Place = Extract<Subject, { path: string }>;

/** What a panel remembers of the code that it cites. */
export type Memory = Pick<PanelFile, "anchors" | "sketches">;

export function placeOf(code: CodeView, target: string): Place {
  const subject = code.subject(target);
  return "path" in subject ? subject : { kind: "path", path: target };
}

/** Where a span that is not in the cited lines really is: in the same file, or else in the files nearest to it. */
async function whereIs(code: CodeView, path: string, span: string, near: number): Promise<string> {
  const { index } = code;
  const others = [
    ...index.namesakes(path),
    ...index.imports(path).map(({ to }) => to),
    ...index.importers(path).map(({ from }) => from),
    ...index.modulesIn(parentOf(path)).filter(({ kind }) => kind !== "asset").map(({ id }) => id),
  ];
  const found: string[] = [];
  for (const file of [...new Set([path, ...others])].filter((id) => index.module(id)).slice(0, MOST_SEARCHED)) {
    const lines = await code.source(file).then(({ lines }) => lines, () => []);
    const places = findSpan(lines, span).sort((a, b) => Math.abs(a.start - near) - Math.abs(b.start - near));
    found.push(...new Set(places.map((range) => formatSubject({ kind: "lines", path: file, ...range }))));
    if (found.length > (file === path ? 0 : 3)) break;
  }
  return `\`${span}\` is ${
    found.length > 0
      ? `at ${firstOf(found, 5).join(", ")}`
      : "not in that file or those near it; quote the code exactly"
  }`;
}

/** Judges a citation by what it says alone, with no memory of the code. */
async function checkAsWritten(code: CodeView, place: Place, spans: string[]): Promise<CitationState> {
  const { path } = place;
  const broken = (problem: string): CitationState => ({ status: "broken", path, problem });
  // The second symbol of one name in a file is `name~2`.
  const claims = [...spans, ...place.kind === "symbol" ? [place.name.replace(/~\d+$/, "")] : []];
  if (!code.index.has(path)) {
    const hints = await Promise.all(claims.map((claim) => whereIs(code, path, claim, 1)));
    return broken([code.index.explainMissing(path), ...hints].join("; ").replace("?;", "?"));
  }
  if (!code.index.module(path)) {
    return place.kind === "path" ? { status: "fresh", path } : broken(`"${path}" is a folder`);
  }

  if (place.kind === "path" && claims.length === 0) return { status: "fresh", path };
  const { lines } = await code.source(path);
  const { start, end } = place.kind === "lines" ? place : { start: 1, end: lines.length };
  const faults: string[] = [];
  if (start > end) faults.push("the range ends before it starts");
  else if (end > lines.length) faults.push(`"${path}" has only ${count(lines.length, "line")}`);
  let first: number | undefined;
  for (const claim of claims) {
    const found = findSpan(lines, claim).find((range) => range.start >= start && range.end <= end);
    first ??= found?.start;
    if (!found) faults.push(`not in the cited lines: ${await whereIs(code, path, claim, start)}`);
  }
  if (faults.length > 0) return broken(faults.join("; "));
  if (place.kind !== "lines") return { status: "fresh", path, start: first, end: first };
  return { status: "fresh", path, start, end, lines: lines.slice(start - 1, end) };
}

async function followAnchor(
  code: CodeView,
  place: Place & { kind: "lines" },
  files: string[],
  anchor: Anchor,
): Promise<CitationState> {
  const was = place.start - 1;
  for (const path of files) {
    const source = await code.source(path);
    const at = locateAnchor(source, anchor, was);
    if (at === undefined) continue;
    const end = at + anchor.lines.length;
    const status = path === place.path && at === was ? "fresh" : "moved";
    return { status, path, start: at + 1, end, lines: source.lines.slice(at, end) };
  }
  const { lines } = anchor;
  if (files.length === 0) return { status: "changed", path: place.path, lines, problem: "the file is gone" };
  const { at, length, diff } = traceChange(await code.source(files[0]), anchor, was);
  return {
    status: "changed",
    path: files[0],
    start: at + 1,
    end: at + length,
    lines,
    diff,
    problem: "the cited code changed",
  };
}

/** The path itself while it exists, and otherwise what it may have been renamed to. */
export async function candidatesFor(code: CodeView, path: string, { sketches = {} }: Memory): Promise<string[]> {
  if (code.index.has(path)) return [path];
  return Object.hasOwn(sketches, path) ? (await code.renamed(path, sketches[path])).slice(0, 20) : [];
}

export async function checkCitation(
  code: CodeView,
  { target, spans }: Citation,
  memory: Memory = {},
): Promise<CitationState> {
  const place = placeOf(code, target);
  try {
    const files = await candidatesFor(code, place.path, memory);
    const anchor = place.kind === "lines" ? memory.anchors?.[target] : undefined;
    const claims = spans.filter((span) => !namesFile(span, place.path));
    if (place.kind !== "lines" || !anchor) {
      const state = await checkAsWritten(code, { ...place, path: files[0] ?? place.path }, claims);
      return state.status === "fresh" && state.path !== place.path ? { ...state, status: "moved" } : state;
    }
    const state = await followAnchor(code, place, files, anchor);
    const { status, path, start, end } = state;
    if (status === "changed" || !start || !end) return state;
    // The link's text may have been edited since its code was remembered.
    const written = await checkAsWritten(code, { kind: "lines", path, start, end }, claims);
    return written.status === "broken" ? written : state;
  } catch (error) {
    return { status: "broken", path: place.path, problem: messageOf(error) };
  }
}
