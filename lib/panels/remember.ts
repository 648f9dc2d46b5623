import { arrowsOf, type Citation, citationsOf } from "../protocol/citations.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Anchor, Memory, PanelContent } from "../protocol/panel.ts";
import { ROOT } from "../protocol/paths.ts";
import { subjectPaths } from "../protocol/subject.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { isRouteName } from "../protocol/system.ts";
import { captureAnchor } from "./anchors.ts";
import { checkCitation } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { isAlone } from "./elsewhere.ts";
import { filesLike, hashPath } from "./follow.ts";

/** A folder is found again by where these many of its files went. */
const SAMPLE_FILES = 3;
/** Of a larger selection, the rest are followed through git alone. */
const MOST_SAMPLED = 30;

/** The code that a text is about. */
interface Mentioned {
  subject?: Subject;
  citations?: Citation[];
  /** Further files, such as the ends of arrows. */
  paths?: string[];
  /** Names that may be routes of the repo. */
  names?: string[];
}

function sampleOf({ index }: CodeView, path: string): string[] {
  if (path === ROOT) return [];
  const largest = index.modulesIn(path).toSorted((a, b) => b.lines - a.lines);
  return largest.slice(0, SAMPLE_FILES).map(({ id }) => id);
}

async function rememberFiles(code: CodeView, paths: string[], earlier: Memory): Promise<Memory> {
  // A file that is gone cannot be sketched again, and is found only by its earlier sketch.
  const ofMissing = (record: Record<string, string> = {}): Map<string, string> =>
    new Map(Object.entries(record).filter(([path]) => !code.index.has(path)));
  const [sketches, lookalikes] = [ofMissing(earlier.sketches), ofMissing(earlier.lookalikes)];
  for (const path of new Set(paths)) {
    const sketch = await code.sketch(path);
    if (!sketch) continue;
    sketches.set(path, sketch);
    const alike = [...(await filesLike(code, path, sketch)).keys()];
    if (alike.length > 0) lookalikes.set(path, alike.map(hashPath).sort().join(" "));
  }
  return { sketches: Object.fromEntries(sketches), lookalikes: Object.fromEntries(lookalikes) };
}

async function rememberLines(code: CodeView, subject: Subject | undefined): Promise<Anchor | undefined> {
  if (subject?.kind !== "lines") return undefined;
  const source = await code.source(subject.path).catch(() => undefined);
  const length = Math.min(subject.end, source?.lines.length ?? 0) - subject.start + 1;
  // These lines are not cited, so only their hashes may be stored.
  return source && length > 0 ? captureAnchor(source.hashed, subject.start - 1, length) : undefined;
}

/** Those of the names that are routes, or were when the text was written. */
async function rememberRoutes(code: CodeView, names: string[], earlier: Memory): Promise<string[] | undefined> {
  const routes = new Set<string>();
  for (const name of names.filter(isRouteName)) {
    if (earlier.routes?.includes(name) || await code.routes(name).catch(() => undefined)) routes.add(name);
  }
  return routes.size > 0 ? [...routes].sort() : undefined;
}

async function anchorAt(code: CodeView, path: string, start: number, end: number): Promise<Anchor> {
  const anchor = captureAnchor(await code.source(path), start - 1, end - start + 1);
  return { ...anchor, alone: await isAlone(code, path, anchor) };
}

/** Remembers the code behind citations and a subject. Anchors in `earlier` are kept, so editing a stale text leaves it stale. */
export async function remember(
  code: CodeView,
  { subject, citations = [], paths = [], names = [] }: Mentioned,
  earlier: Memory = {},
): Promise<Memory> {
  const anchors = new Map<string, Anchor>();
  const sampled = subject ? subjectPaths(subject).slice(0, MOST_SAMPLED) : [];
  const files = [...paths, ...sampled.flatMap((path) => sampleOf(code, path))];
  for (const citation of citations.slice(0, LIMITS.citationsPerPanel)) {
    const place = code.place(citation.target);
    files.push(place.path);
    if (place.kind !== "lines" || anchors.has(citation.target)) continue;
    const known = earlier.anchors?.[citation.target];
    if (known) anchors.set(citation.target, known);
    else if ((await checkCitation(code, citation)).status === "fresh") {
      anchors.set(citation.target, await anchorAt(code, place.path, place.start, place.end));
    }
  }
  return {
    subjectLines: earlier.subjectLines ?? await rememberLines(code, subject),
    ...await rememberFiles(code, files, earlier),
    routes: await rememberRoutes(code, names, earlier),
    anchors: Object.fromEntries(anchors),
  };
}

/** Like `remember`, for all that a panel mentions. */
export function memoryFor(code: CodeView, subject: string, content: PanelContent, earlier?: Memory): Promise<Memory> {
  const names = arrowsOf(content).flatMap(({ from, to }) => [from, to]);
  const paths = names.map((end) => code.place(end).path);
  return remember(code, { subject: code.subject(subject), citations: citationsOf(content), paths, names }, earlier);
}

/** The anchors with each changed citation's code as it is now, for when a person has found the text still true. */
export async function renewAnchors(code: CodeView, citations: Citation[], earlier: Memory): Promise<Memory["anchors"]> {
  const anchors = { ...earlier.anchors };
  for (const citation of citations) {
    const { confirmable, path, start, end } = await checkCitation(code, citation, earlier);
    if (confirmable && start && end) anchors[citation.target] = await anchorAt(code, path, start, end);
  }
  return anchors;
}
