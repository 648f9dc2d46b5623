import type { CitationState } from "../protocol/panel.ts";
import { parentOf } from "../protocol/paths.ts";
import { codeOf, holds } from "../protocol/routes.ts";
import { formatSubject } from "../protocol/subject.ts";
import type { PathSubject } from "../protocol/subject_schema.ts";
import { isRouteName } from "../protocol/system.ts";
import { count, firstOf, messageOf } from "../text/words.ts";
import type { CodeView } from "./code_view.ts";
import { withoutComments } from "./comments.ts";
import { findSpan, isName } from "./spans.ts";

const MOST_SEARCHED = 200;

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
  if (found.length > 0) return `\`${span}\` is at ${firstOf(found, 5).join(", ")}`;
  return `\`${span}\` is not in that file or those near it; quote the code exactly`;
}

/** A name that is left only in a comment or a call is no longer declared. In doubt, it counts as declared. */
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

/** Judges a citation by what it says alone, with no memory of the code. */
export async function checkAsWritten(code: CodeView, place: PathSubject, spans: string[]): Promise<CitationState> {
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
