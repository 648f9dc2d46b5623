import { type Citation, citationKey } from "../protocol/citations.ts";
import { LIMITS } from "../protocol/limits.ts";
import { parentOf } from "../protocol/paths.ts";
import { codeOf, holds } from "../protocol/routes.ts";
import { isRouteName } from "../protocol/system.ts";
import { formatSubject } from "../protocol/subject.ts";
import { count, firstOf, messageOf } from "../text/words.ts";
import type { Anchor, CitationState, Memory, Panel } from "../protocol/panel.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { mayHoldSecrets } from "../repo/mod.ts";
import { locateAnchor } from "./anchors.ts";
import type { CodeView } from "./code_view.ts";
import { withoutComments } from "./comments.ts";
import { findElsewhere, type Sighting } from "./elsewhere.ts";
import { followPath } from "./follow.ts";
import { findSpan, isName, namesFile } from "./spans.ts";
import { diffLines, resemble, traceChange } from "./trace_change.ts";

const MOST_SEARCHED = 200;

type Place = Extract<Subject, { path: string }>;
type Lines = Extract<Place, { kind: "lines" }>;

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

/** A name that is left only in a comment or a call is no longer declared. Where that cannot be told, it is not denied. */
async function isUndeclared({ symbols }: CodeView, path: string, name: string): Promise<boolean> {
  const outline = await symbols?.outline(path).catch(() => undefined);
  if (!outline) return false;
  const [head] = name.split(".");
  return !outline.symbols.some((symbol) => `.${symbol.name}`.endsWith(`.${name.replace(/\(\)$/, "")}`)) &&
    !outline.reexports.some((reexport) => reexport.name === head || reexport.name === "*");
}

/** A route's full name is seldom spelled in code. It stands where the route is declared, handled or requested. */
async function routeFault(code: CodeView, name: string, path: string, start: number, end: number): Promise<string[]> {
  const routes = await code.routes(name);
  const cited = { file: path, line: start, endLine: end };
  const isCited = routes.some((route) =>
    holds(codeOf(route), cited) || [route, codeOf(route), ...route.clients].some((place) => holds(cited, place))
  );
  if (isCited || routes.length === 0) return [];
  const { file, line, endLine } = codeOf(routes[0]);
  const handler = formatSubject({ kind: "lines", path: file, start: line, end: endLine });
  return [`not in the cited lines: \`${name}\` is at ${handler}`];
}

async function checkRoute(code: CodeView, { name, path }: Extract<Place, { kind: "route" }>): Promise<CitationState> {
  const [handler] = (await code.routes(name)).map(codeOf);
  return { status: "fresh", path: handler?.file ?? path, start: handler?.line, end: handler?.endLine };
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
    // With no lines to compare, a name that is left in a comment would keep the link fresh for ever.
    const inCode = place.kind === "path" && isName(claim) ? findSpan(withoutComments(path, lines), claim).at(0) : found;
    first ??= inCode?.start;
    if (!found && isRouteName(claim)) {
      faults.push(...await routeFault(code, claim, path, start, end).catch((error) => [messageOf(error)]));
    } else if (!found) faults.push(`not in the cited lines: ${await whereIs(code, path, claim, start)}`);
    else if (!inCode) {
      faults.push(`\`${claim}\` is only in a comment, on line ${found.start}; to cite that, give its line`);
    }
  }
  if (faults.length > 0) return broken(faults.join("; "));
  if (place.kind === "symbol" && await isUndeclared(code, path, place.name)) {
    return broken(`"${path}" declares no \`${place.name}\``);
  }
  if (place.kind !== "lines") return { status: "fresh", path, start: first, end: first };
  return { status: "fresh", path, start, end, lines: lines.slice(start - 1, end) };
}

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
  cited: Lines,
  path: string | undefined,
  anchor: Anchor,
): Promise<Sighting | undefined> {
  if (!path) return await findElsewhere(code, cited.path, anchor);
  const source = await code.source(path);
  const at = locateAnchor(source, anchor, cited.start - 1);
  if (at !== undefined) return { path, at, end: at + anchor.lines.length, isExact: true };
  const range = traceChange(source, anchor, cited.start - 1);
  const edited = range && { path, ...range, isExact: false };
  // What takes the place of code that left, such as a re-export, is not like it.
  if (range && resemble(anchor.lines, source.lines.slice(range.at, range.end))) return edited;
  return await findElsewhere(code, path, anchor) ?? edited;
}

/** Judges a citation by the lines that it cited. */
async function checkAnchor(
  code: CodeView,
  cited: Lines,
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
  const place = placeOf(code, target);
  try {
    if (place.kind === "route") return await checkRoute(code, place);
    const anchor = memory?.anchors?.[target];
    const path = memory ? await followPath(code, place.path, memory) : place.path;
    const claims = spans.filter((span) => !namesFile(span, place.path));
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
