import { type Box, type Scene, TIER_NAMES } from "../map/types.ts";
import { arrowKey } from "../protocol/citations.ts";
import { type FlowBranch, type FlowStep, flowTree, stepLabel } from "../protocol/flow.ts";
import type { Arrow, Block, Panel } from "../protocol/panel.ts";
import { isStore } from "../protocol/system.ts";
import { clip, count } from "../text/words.ts";

/** Mermaid reads `#35;` as a character, which keeps any text from being syntax or markup. */
function text(label: string): string {
  return label.replace(/[^\p{L}\p{N} ./_-]/gu, (character) => `#${character.codePointAt(0)};`);
}

function fence(lines: string[]): string {
  return ["```mermaid", lines.join("\n  "), "```"].join("\n");
}

/** A dotted arrow is one that was not checked, or no longer holds. */
export function arrowDiagram(type: "diagram" | "sequence", arrows: Arrow[], states?: Panel["arrows"]): string {
  const names = [...new Set(arrows.flatMap(({ from, to }) => [from, to]))];
  const id = (name: string): string => `n${names.indexOf(name)}`;
  const holds = (arrow: Arrow): boolean => !states || states[arrowKey(arrow)]?.status === "holds";
  if (type === "sequence") {
    return fence([
      "sequenceDiagram",
      ...names.map((name) => `participant ${id(name)} as ${text(name)}`),
      ...arrows.map((arrow) =>
        `${id(arrow.from)}${holds(arrow) ? "->>" : "-->>"}${id(arrow.to)}: ${text(arrow.label ?? arrow.kind)}`
      ),
    ]);
  }
  return fence([
    "flowchart TD",
    ...names.map((name) => `${id(name)}["${text(name)}"]`),
    ...arrows.map((arrow) =>
      `${id(arrow.from)} ${holds(arrow) ? "-->" : "-.->"}${arrow.label ? `|"${text(arrow.label)}"|` : ""} ${
        id(arrow.to)
      }`
    ),
  ]);
}

/** Each file, route and service is a participant, and each call a message. */
export function flowDiagram(paths: FlowStep[][]): string {
  const participant = ({ kind, symbol, file }: FlowStep): string => kind === "route" ? symbol : file;
  const arrowsFrom = ({ step, next }: FlowBranch): Arrow[] => {
    const from = participant(step);
    return [
      ...(step.services ?? []).map((to): Arrow => ({ from, to, kind: "other", label: "uses" })),
      ...next.flatMap((branch): Arrow[] => {
        const label = branch.step.kind === "route" ? "requests" : stepLabel(branch.step);
        return [{ from, to: participant(branch.step), kind: "calls", label }, ...arrowsFrom(branch)];
      }),
    ];
  };
  const arrows = flowTree(paths).flatMap(arrowsFrom);
  return arrows.length > 0 ? arrowDiagram("sequence", arrows) : "";
}

/** The first screen. Every part is drawn, with or without an edge, and two that have one label stay two. */
export function partsDiagram(
  { boxes, services, links, connections }: Scene,
  summaryOf: (box: Box) => string | undefined,
): string {
  const ids = [...boxes, ...services].map(({ id }) => id);
  const node = (id: string): string => `n${ids.indexOf(id)}`;
  const tier = (name: string | undefined, lines: string[]): string[] =>
    name && lines.length > 0 ? [`subgraph ${name}`, ...lines.map((line) => `  ${line}`), "end"] : lines;
  const boxLine = (box: Box): string =>
    `${node(box.id)}["${
      [box.label, summaryOf(box)].flatMap((line) => line ? text(clip(line, 60)) : []).join("<br>")
    }"]`;
  return fence([
    "flowchart TD",
    ...[...Map.groupBy(boxes, ({ tier }) => tier)].flatMap(([name, some]) =>
      tier(name && TIER_NAMES[name], some.map(boxLine))
    ),
    ...tier(
      "Services",
      services.map(({ id, label, caption, kind }) => {
        const lines = `"${text(label)}<br>${text(clip(caption, 60))}"`;
        return node(id) + (isStore(kind) ? `[(${lines})]` : `([${lines}])`);
      }),
    ),
    ...links.filter(({ drawn }) => drawn).map(({ from, to }) => `${node(from)} --> ${node(to)}`),
    ...connections.filter(({ drawn }) => drawn).map(({ from, to, kind, weight }) =>
      `${node(from)} -.->${kind === "requests" ? `|"${count(weight, "request")}"|` : ""} ${node(to)}`
    ),
  ]);
}

export function chartDiagram({ type, labels, series }: Extract<Block, { series: unknown }>): string {
  return fence([
    "xychart-beta",
    `x-axis [${labels.map((label) => `"${text(label)}"`).join(", ")}]`,
    `y-axis "${text(series.map(({ name }) => name).join(" / "))}"`,
    ...series.map(({ values }) => `${type} [${values.join(", ")}]`),
  ]);
}
