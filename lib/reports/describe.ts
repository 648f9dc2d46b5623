import { outlineScene } from "../map/mod.ts";
import { isTheRest } from "../map/split.ts";
import { neighbourCaveats } from "../protocol/caveats.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { ancestorsOf, isWithin, ROOT } from "../protocol/paths.ts";
import { formatSubject, subjectPaths } from "../protocol/subject.ts";
import { clip, count, firstOf } from "../text/words.ts";
import type { Docs } from "../protocol/docs.ts";
import { atPresentPlaces } from "../protocol/retarget.ts";
import type { Panel } from "../protocol/panel.ts";
import type { Outline } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { DEFAULT_LIMIT, listSection } from "./budget.ts";
import { problemText } from "./graph.ts";
import { outlineText } from "./outline.ts";
import { panelHeadline } from "./panel.ts";
import { oneLine, quoted, quotePath } from "./quote.ts";
import { pathLines } from "./subject_context.ts";

function partLines(index: GraphIndex, folder: string): string[] {
  const { boxes, links } = outlineScene(index, folder);
  const names = new Map(boxes.map(({ id, kind, path, label }) => {
    const members = kind === "group" ? `/{${isTheRest(id) ? "the rest" : quotePath(label)}}` : "";
    return [id, quotePath(path) + members];
  }));
  return boxes.filter(({ outside }) => !outside).map(({ id, modules, lines }) => {
    const used = links.filter(({ from }) => from === id).sort((a, b) => b.weight - a.weight)
      .map(({ to, weight, closesCycle }) => `${names.get(to)} (${weight}${closesCycle ? ", cycle" : ""})`);
    const uses = used.length > 0 ? `; imports ${firstOf(used, 3).join(", ")}` : "";
    return `${names.get(id)}: ${count(modules.length, "file")}, ${count(lines, "line")}${uses}`;
  });
}

/** The note on a path, or else on the nearest folder above it. A stale one would mislead. */
function leadingNote(panels: Panel[], path: string): Panel | undefined {
  const usable = panels.filter(({ freshness, steps }) => freshness !== "stale" && !steps?.length);
  const places = [path, ...ancestorsOf(path).filter((folder) => folder !== ROOT)];
  return places.flatMap((place) => usable.filter(({ subject }) => formatSubject(subject) === place)).at(0);
}

/** A note may take about half of the limit. */
function noteText(note: Panel, limit: number): string {
  const { markdown, blocks } = atPresentPlaces(note);
  const shown = clip(markdown, Math.round(limit * 1.6));
  const rest = shown !== markdown || blocks?.length ? "; read_notes has all of it" : "";
  return `The team's note, to read first: ${panelHeadline(note)}${rest}\n${quoted(shown)}`;
}

/** A file, a folder or the repo, for someone who has not seen it. */
export function describeText(
  index: GraphIndex,
  path: string,
  outline: Outline | undefined,
  { panels, docs, caveats }: Docs & { panels: Panel[] },
  limit: number = DEFAULT_LIMIT,
): string {
  const inside = (id: string): boolean => isWithin(id, path);
  const cycles = index.sourceFirst(
    index.graph.cycles.runtime.filter((cycle) => cycle.some(inside)),
    ([first]) => first,
  );
  const problems = index.sourceFirst(index.graph.problems.filter(({ file }) => inside(file)), ({ file }) => file);
  // Cycles and problems are asides here, and would otherwise fill whatever room is left.
  const few = (items: string[]): string[] => firstOf(items, Math.ceil(limit / 500));
  const note = leadingNote(panels, path);
  const lead = note ? noteText(note, limit) : "";
  return answerText({ caveats: neighbourCaveats(index, path) }, [
    lead,
    pathLines(index, path, Math.ceil(limit / 250)).join("\n"),
    outline ? outlineText(path, outline, limit * (note ? 0.35 : 0.6)) : "",
    listSection(
      "Parts, users before what they use (run-time imports of source files):",
      "part",
      index.module(path) ? [] : partLines(index, path),
      4,
    ),
    listSection(
      "Import cycles:",
      "cycle",
      few(cycles.map((cycle) => `${count(cycle.length, "file")}: ${firstOf(cycle.map(quotePath), 3).join(", ")}`)),
    ),
    listSection(
      "Panels (read_notes has their text):",
      "panel",
      panels.filter((panel) => panel !== note && subjectPaths(panel.subject).some(inside)).map(panelHeadline),
    ),
    listSection(
      "The repo's own docs on it:",
      "doc",
      [...few(docs.map(({ path, title }) => `${quotePath(path)}: ${JSON.stringify(title)}`)), ...caveats.map(oneLine)],
    ),
    listSection("Problems, which may hide imports:", "problem", few(problems.map(problemText)), 0.5),
  ], limit);
}
