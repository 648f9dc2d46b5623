import type { EdgeSingular, StylesheetJson } from "cytoscape";
import { fitLabel } from "../../lib/map/labels.ts";
import { CORNER_RADIUS, type Scene } from "../../lib/map/types.ts";
import type { Palette } from "../state/theme.ts";

const LABEL_SIZE = 13.5;
export const DETAIL_SIZE = 12;
const LABEL_MARGIN = 12;

export function labelFont(colour: Palette): string {
  return `600 ${LABEL_SIZE}px ${colour("font")}`;
}

/** Each box's label as it is drawn, cut to fit. */
export function fittedLabels({ boxes, services }: Scene, colour: Palette): Map<string, string> {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  if (context) context.font = labelFont(colour);
  const all = boxes.map(({ label }) => label);
  return new Map([...boxes, ...services].map(({ id, label, width }) => [
    id,
    fitLabel(label, all, (text) => (context?.measureText(text).width ?? 0) <= width - LABEL_MARGIN),
  ]));
}

/** How much of a cylinder's half height its rounded top takes. */
export const RIM = 0.24;

/** No corner is on the middle line, where Cytoscape would take a click to miss the shape. */
const CYLINDER = Array.from({ length: 32 }, (_, at) => {
  const [angle, side] = [Math.PI * (at % 16) / 15, at < 16 ? 1 : -1];
  return [side * Math.cos(angle), side * (1 - RIM + RIM * Math.sin(angle))];
}).flat().map((value) => value.toFixed(3)).join(" ");

export function mapStyle(colour: Palette): StylesheetJson {
  const line = (name: string): Record<string, string> => ({
    "line-color": colour(name),
    "target-arrow-color": colour(name),
  });
  const text = { "font-family": colour("font"), "font-weight": 600, "color": colour("text") };
  return [
    {
      selector: "node",
      style: {
        "shape": "round-rectangle",
        "corner-radius": "9",
        ...text,
        "font-size": LABEL_SIZE,
        "background-color": colour("surface"),
        "border-width": 1,
        "border-color": colour("border"),
        "overlay-opacity": 0,
        "text-valign": "center",
      },
    },
    {
      selector: "node.box, node.service",
      style: { "width": "data(width)", "height": "data(height)", "label": "data(fittedLabel)", "text-margin-y": -10 },
    },
    {
      selector: "node.service",
      style: {
        "text-margin-y": -7,
        "corner-radius": "27",
        "background-color": colour("connection-soft"),
        "border-color": colour("connection"),
      },
    },
    // What keeps data is a cylinder. Its rim is painted with the decorations.
    {
      selector: "node.service.store",
      style: { "shape": "polygon", "shape-polygon-points": CYLINDER, "text-margin-y": 1 },
    },
    // What holds several files looks like a stack of cards.
    {
      selector: "node.box.stack",
      style: { "ghost": "yes", "ghost-offset-x": 3, "ghost-offset-y": 3, "ghost-opacity": 0.9 },
    },
    { selector: "node.summarised", style: { "text-margin-y": -16.5 } },
    {
      selector: "node.heated",
      style: { "background-color": `mapData(heat, 0, 1, ${colour("heat-low")}, ${colour("heat-high")})` },
    },
    {
      selector: "node.outside",
      style: {
        "border-style": "dashed",
        "border-color": colour("edge"),
        "color": colour("muted"),
        "font-weight": 500,
        "text-margin-y": 0,
      },
    },
    { selector: "node.outside[^heat]", style: { "background-color": colour("canvas") } },
    { selector: "node.frame", style: { "background-color": colour("sunken"), "padding": "14px" } },
    { selector: "node.lit", style: { "border-color": colour("accent"), "border-width": 2 } },
    { selector: "node.lit[^heat]", style: { "background-color": colour("accent-soft") } },
    {
      selector: "node.selected",
      style: {
        "border-color": colour("accent"),
        "border-width": 2,
        "outline-width": 3,
        "outline-color": colour("accent"),
        "outline-opacity": 0.2,
      },
    },
    {
      selector: "node.cursor",
      style: { "outline-width": 2, "outline-offset": 5, "outline-color": colour("text"), "outline-opacity": 1 },
    },
    { selector: "node.box.dim, node.service.dim", style: { "text-opacity": 0.45, "border-opacity": 0.45 } },
    {
      selector: "edge",
      style: {
        ...line("edge"),
        "width": "data(thickness)",
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.8,
        "overlay-opacity": 0,
        ...text,
        "text-background-color": colour("canvas"),
        "text-background-opacity": 1,
        "text-background-padding": "2px",
        "text-background-shape": "roundrectangle",
        "font-size": DETAIL_SIZE,
        "curve-style": "bezier",
      },
    },
    {
      selector: "edge[start]",
      style: { "curve-style": "straight", "source-endpoint": "data(start)", "target-endpoint": "data(end)" },
    },
    {
      selector: "edge[weights]",
      style: {
        "curve-style": "round-segments",
        "edge-distances": "node-position",
        "segment-weights": (edge: EdgeSingular) => edge.data("weights"),
        "segment-distances": (edge: EdgeSingular) => edge.data("distances"),
        "segment-radii": [CORNER_RADIUS],
      },
    },
    {
      selector: "edge.connection",
      style: {
        ...line("connection"),
        "color": colour("connection"),
        "line-style": "dashed",
        "line-dash-pattern": [9, 3],
        "target-arrow-shape": "vee",
        "arrow-scale": 1,
        "z-index": 1,
      },
    },
    {
      selector: "edge.connection.labelled",
      style: {
        "source-label": "data(label)",
        "source-text-offset": (edge: EdgeSingular) => edge.data("labelAt"),
        "z-index": 2,
      },
    },
    { selector: "edge.lit, edge.selected", style: { ...line("accent"), "z-index": 2 } },
    { selector: "edge.connection.lit", style: line("connection") },
    {
      selector: "edge.claude",
      style: {
        ...line("claude"),
        "color": colour("claude"),
        "line-style": "dotted",
        "target-label": "data(label)",
        "target-text-offset": 24,
        "z-index": 4,
      },
    },
    { selector: "edge.counted", style: { "label": "data(weight)" } },
    { selector: "edge.cycle", style: { ...line("warn"), "line-style": "dashed", "line-dash-pattern": [6, 4] } },
    { selector: "edge.added", style: { ...line("ok"), "line-style": "solid", "z-index": 3 } },
    { selector: "edge.removed", style: { ...line("bad"), "line-style": "dotted" } },
    {
      selector: "edge.violation",
      style: {
        ...line("bad"),
        "line-style": "solid",
        "mid-target-arrow-shape": "tee",
        "mid-target-arrow-color": colour("bad"),
        "z-index": 3,
      },
    },
    {
      selector: "edge.selected",
      style: { "underlay-color": colour("accent"), "underlay-opacity": 0.2, "underlay-padding": 5 },
    },
    { selector: "edge.dim", style: { "opacity": 0.25, "source-label": "" } },
  ];
}
