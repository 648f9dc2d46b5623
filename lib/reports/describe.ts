import { outlineScene } from "../map/mod.ts";
import { isTheRest } from "../map/split.ts";
import { neighbourCaveats } from "../protocol/caveats.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { isWithin } from "../protocol/paths.ts";
import { subjectPaths } from "../protocol/subject.ts";
import { count, firstOf } from "../text/words.ts";
import type { Panel } from "../protocol/panel.ts";
import type { Outline } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { DEFAULT_LIMIT } from "./budget.ts";
import { listSection, problemText } from "./graph.ts";
import { outlineText } from "./outline.ts";
import { panelHeadline } from "./panel.ts";
import { pathLines, quotePath } from "./subject_context.ts";

function partLines(index: GraphIndex, folder: string): string[] {
  const { boxes, links } = outlineScene(index, folder);
  const names = new Map(
    boxes.map((
      { id, kind, path, label },
    ) => [
      id,
      kind === "group" ? `${quotePath(path)}/{${isTheRest(id) ? "the rest" : quotePath(label)}}` : quotePath(path),
    ]),
  );
  return boxes.filter(({ outside }) => !outside).map(({ id, modules, lines }) => {
    const used = links.filter(({ from }) => from === id).sort((a, b) => b.weight - a.weight)
      .map(({ to, weight, closesCycle }) => `${names.get(to)} (${weight}${closesCycle ? ", cycle" : ""})`);
    const uses = used.length > 0 ? `; imports ${firstOf(used, 3).join(", ")}` : "";
    return `${names.get(id)}: ${count(modules.length, "file")}, ${count(lines, "line")}${uses}`;
  });
}

/** A file, a folder or the repo, for someone who has not seen it. */
export function describeText(
  index: GraphIndex,
  path: string,
  outline: Outline | undefined,
  panels: Panel[],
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
  return answerText({ caveats: neighbourCaveats(index, path) }, [
    pathLines(index, path, Math.ceil(limit / 250)).join("\n"),
    outline ? outlineText(path, outline, limit * 0.6) : "",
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
      panels.filter(({ subject }) => subjectPaths(subject).some(inside)).map(panelHeadline),
    ),
    listSection("Problems, which may hide imports:", "problem", few(problems.map(problemText)), 0.5),
  ], limit);
}
