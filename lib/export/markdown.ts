import { outlineScene, withSystem } from "../map/mod.ts";
import type { Box } from "../map/types.ts";
import { inBookOrder } from "../protocol/notes.ts";
import { type Citation, citationAt, citationKey, followedEnds, followedSymbol } from "../protocol/citations.ts";
import { type TraceEnds, traceKey, traceSummary, traceTitle } from "../protocol/flow.ts";
import { GraphIndex } from "../protocol/graph_index.ts";
import { ROOT } from "../protocol/paths.ts";
import { formatSubject, isRepo } from "../protocol/subject.ts";
import { count } from "../text/words.ts";
import type { Arrow, Block, Panel } from "../protocol/panel.ts";
import { largestGroups } from "../reports/groups.ts";
import { codeBlock, encodeLink, escapeMarkdown, type Href, portableMarkdown } from "./markdown_text.ts";
import { arrowDiagram, chartDiagram, flowDiagram, partsDiagram } from "./mermaid.ts";
import type { Notes } from "./snapshot.ts";

const MOST_CALLERS = 30;

function mapDiagram({ graph, system, summaries, panels }: Notes): string[] {
  const scene = withSystem(outlineScene(new GraphIndex(graph), ROOT), system);
  if (scene.boxes.length === 0) return [];
  const noted = panels.flatMap(({ subject, summary, steps }): [string, string][] =>
    summary && !steps?.length ? [[formatSubject(subject), summary]] : []
  );
  const known = new Map([...summaries, ...noted]);
  const summaryOf = ({ kind, subject, paths }: Box): string | undefined =>
    (kind === "group" ? [subject] : paths.filter((path) => path !== ROOT)).map((path) => known.get(path)).find(Boolean);
  const caption = "The main parts, each above what it imports. Only the main edges are drawn.";
  const key = scene.connections.length > 0 ? " A dotted arrow is HTTP requests, or calls of a service." : "";
  return [caption + key, partsDiagram(scene, summaryOf)];
}

function callerDiagram(notes: Notes, symbol: string): string[] {
  const calls = notes.callers[symbol]?.sites.filter(({ kind }) => kind !== "reference") ?? [];
  const files = largestGroups(calls, ({ file }) => file);
  const arrows = files.slice(0, MOST_CALLERS).map(([from, sites]): Arrow => ({
    from,
    to: symbol,
    kind: "calls",
    label: String(sites.length),
  }));
  const caption = `${escapeMarkdown(symbol)} is called from ${count(files.length, "file")}${
    files.length > MOST_CALLERS ? `; the first ${MOST_CALLERS} are drawn` : ""
  }.`;
  return [caption, ...arrows.length > 0 ? [arrowDiagram("diagram", arrows)] : []];
}

/** The anchor that GitHub gives a note's heading. */
function headingHref({ panels }: Notes, id: string): string | undefined {
  const title = panels.find((panel) => panel.id === id)?.title;
  return title && `#${title.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "").replaceAll(" ", "-")}`;
}

function traceDiagram(notes: Notes, ends: TraceEnds): string[] {
  const trace = notes.traces[traceKey(ends)];
  const remarks = trace ? [traceSummary(trace), ...trace.caveats] : ["It is no longer in the code."];
  return [escapeMarkdown([`${traceTitle(ends)}.`, ...remarks].join(" ").trim()), flowDiagram(trace?.paths ?? [])];
}

function chapter(notes: Notes, panel: Panel, toRoot: string): string[] {
  function codeHref(citation: Citation): string {
    const { path = "", start, end } = panel.citations[citationKey(citation)] ?? {};
    const encoded = encodeLink(`${toRoot}${path}`.split("/").map(encodeURIComponent).join("/"));
    return start && end ? formatSubject({ kind: "lines", path: encoded, start, end }) : encoded;
  }
  const href: Href = (link) => link.kind === "citation" ? codeHref(link.citation) : headingHref(notes, link.id);
  const linkTo = (target: string): string => `[${escapeMarkdown(target)}](${codeHref({ target, spans: [] })})`;

  function block(block: Block): string[] {
    if (block.type === "text") return [portableMarkdown(block.markdown, href)];
    const title = block.title ? [`**${escapeMarkdown(block.title)}**`] : [];
    if ("arrows" in block) return [...title, arrowDiagram(block.type, block.arrows, panel.arrows)];
    if ("series" in block) return [...title, chartDiagram(block)];
    if ("symbol" in block) return [...title, ...callerDiagram(notes, followedSymbol(block.symbol, panel.citations))];
    if ("from" in block) return [...title, ...traceDiagram(notes, followedEnds(block, panel.citations))];
    const { lines, path = "" } = citationAt(panel.citations, block.at) ?? {};
    return [...title, linkTo(block.at), ...lines ? [codeBlock(lines, path.split(".").at(-1) ?? "")] : []];
  }

  function step({ title, at, markdown }: NonNullable<Panel["steps"]>[number], place: number): string[] {
    return [`### ${place + 1}. ${escapeMarkdown(title)}`, linkTo(at), portableMarkdown(markdown, href)];
  }

  const subject = isRepo(panel.subject) ? "The whole repo" : formatSubject(panel.subject);
  return [
    `## ${escapeMarkdown(panel.title)}`,
    escapeMarkdown([subject, panel.summary].filter(Boolean).join(" · ")),
    ...panel.freshness === "stale"
      ? ["> [!WARNING]\n> Code that this note cites has changed since it was written."]
      : [],
    portableMarkdown(panel.markdown, href),
    ...(panel.blocks ?? []).flatMap(block),
    ...(panel.steps ?? []).flatMap(step),
  ];
}

/** The notes as one Markdown file for GitHub. `toRoot` leads from that file's folder to the repo's root, such as `../`. */
export function exportMarkdown(notes: Notes, toRoot: string): string {
  const chapters = inBookOrder(notes.panels).flatMap((panel) => chapter(notes, panel, toRoot));
  const title = `# ${escapeMarkdown(notes.name)}: architecture notes`;
  return `${[title, ...mapDiagram(notes), ...chapters].filter(Boolean).join("\n\n")}\n`;
}
