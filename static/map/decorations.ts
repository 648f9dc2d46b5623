import type { PlacedBox, Point, Scene } from "../../lib/map/types.ts";
import type { Palette } from "../state/theme.ts";
import { compact } from "../ui/numbers.ts";
import { captionOf, fitCaption } from "./captions.ts";
import type { BoxMarks } from "./marks.ts";
import type { Picture } from "./picture.ts";
import { DETAIL_SIZE, labelFont } from "./style.ts";
import { paintBands, paintServices } from "./tier_decorations.ts";

const BADGE = 18;
const FAMILY_COLOURS = 5;

/** SVG paths on a grid of 24 by 24. */
const GLYPHS = {
  panel: "M7 4h10v16H7zM10 9h4M10 13h4",
  thread: "M5 6h14v10h-8l-4 4v-4H5z",
  changed: "M12 5v8M8 9h8M8 18h8",
  violation: "M7 7l10 10M17 7L7 17",
};

export function opensInPlace({ request }: Scene, { kind, outside }: PlacedBox): boolean {
  return kind !== "file" && !outside && !request.focus && !request.only;
}

/** Where a folder's "open in place" button is. */
export function openerOf({ x, y, width, height }: PlacedBox): Point {
  return { x: x - width / 2 + 2, y: y - height / 2 + 2 };
}

function pill(
  context: CanvasRenderingContext2D,
  right: number,
  y: number,
  look: { fill: string; ink: string; glyph?: string; text?: string },
): number {
  const { fill, ink, glyph, text = "" } = look;
  const textWidth = context.measureText(text).width;
  const width = glyph ? BADGE + (text ? textWidth + 4 : 0) : Math.max(BADGE, textWidth + 10);
  context.fillStyle = fill;
  context.beginPath();
  context.roundRect(right - width, y - BADGE / 2, width, BADGE, BADGE / 2);
  context.fill();
  Object.assign(context, { fillStyle: ink, strokeStyle: ink });
  context.fillText(text, glyph ? right - 6 - textWidth / 2 : right - width / 2, y + 0.5);
  if (glyph) {
    const path = new Path2D();
    path.addPath(new Path2D(glyph), new DOMMatrix().translate(right - width + 2, y - 7).scale(14 / 24));
    context.stroke(path);
  }
  return width;
}

function paintBadges(context: CanvasRenderingContext2D, box: PlacedBox, marks: BoxMarks, colour: Palette): void {
  const badges: [amount: number, glyph: string, fill: string][] = [
    [marks.panels, GLYPHS.panel, colour(marks.stale ? "bad" : marks.drifted ? "muted" : "ok")],
    [marks.threads, GLYPHS.thread, colour(marks.waiting ? "accent" : "muted")],
    [marks.changed, GLYPHS.changed, colour("warn")],
    [marks.violations, GLYPHS.violation, colour("bad")],
  ];
  let right = box.x + box.width / 2 + 6;
  for (const [amount, glyph, fill] of badges.filter(([amount]) => amount > 0)) {
    const text = amount > 1 ? compact(amount) : "";
    right -= 3 + pill(context, right, box.y - box.height / 2 - 2, { fill, glyph, text, ink: colour("on-accent") });
  }
}

/** Says what the rows of outside neighbours are. */
function paintCaptions(context: CanvasRenderingContext2D, boxes: PlacedBox[]): void {
  for (const [row, inRow] of Map.groupBy(boxes.filter(({ outside }) => outside), ({ row }) => row)) {
    const [xs, [{ y, height }]] = [inRow.map(({ x }) => x), inRow];
    const [text, offset] = row === 0
      ? ["Used from outside by", -height / 2 - BADGE + 1]
      : ["Uses, outside this view", height / 2 + 11];
    context.fillText(text, (Math.min(...xs) + Math.max(...xs)) / 2, y + offset);
  }
}

/** Cytoscape draws a frame below the edges, which would strike its name through. */
export function paintFrameName(
  context: CanvasRenderingContext2D,
  name: string,
  { x, y }: Point,
  colour: Palette,
): void {
  Object.assign(context, { font: labelFont(colour), textAlign: "left", textBaseline: "middle" });
  context.fillStyle = colour("canvas");
  context.fillRect(x + 8, y - BADGE / 2, context.measureText(name).width + 8, BADGE);
  context.fillStyle = colour("text");
  context.fillText(name, x + 12, y + 1);
}

/** Paints sizes, summaries and badges in model coordinates, because Cytoscape gives a node only one label. */
export function paintDecorations(context: CanvasRenderingContext2D, picture: Picture): void {
  const { scene, marks, colouring, highlights, under, palette: colour } = picture;
  const inner = scene.boxes.filter(({ outside }) => !outside);
  const largest = Math.max(1, ...inner.map(({ lines }) => lines));
  const families = [...new Set(inner.map(({ family }) => family).sort())];
  Object.assign(context, {
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 1.3,
    lineJoin: "round",
    lineCap: "round",
  });
  Object.assign(context, { font: `${DETAIL_SIZE}px ${colour("font")}`, fillStyle: colour("muted") });
  paintCaptions(context, scene.boxes);
  paintServices(context, scene, highlights, colour);
  paintBands(context, scene, colour);
  for (const box of scene.boxes) {
    const { id, x, y, width, height } = box;
    const own = marks.boxes.get(id);
    const value = colouring?.values.get(id);
    context.globalAlpha = highlights.near?.has(id) === false ? 0.45 : 1;
    if (!box.outside) {
      context.font = `${DETAIL_SIZE}px ${colour("font")}`;
      context.fillStyle = colour(value === undefined ? "muted" : "text");
      const lines = fitCaption(captionOf(box, picture), (text) => context.measureText(text).width <= width - 14);
      lines.forEach((line, at) => context.fillText(line, x, y + (lines.length > 1 ? at * 13.5 - 0.5 : 8), width - 12));
      const bar = box.lines && Math.max(4, (width - 24) * Math.sqrt(box.lines / largest));
      context.fillStyle = colour(`family-${families.indexOf(box.family) % FAMILY_COLOURS}`);
      context.beginPath();
      context.roundRect(x - bar / 2, y + height / 2 - 5.5, bar, 3, 1.5);
      context.fill();
    }
    context.font = `600 ${DETAIL_SIZE}px ${colour("font")}`;
    if (own) paintBadges(context, box, own, colour);
    const step = highlights.numbered.indexOf(id);
    const opens = id === under && opensInPlace(scene, box);
    const corner = openerOf(box);
    if (opens || step >= 0) {
      pill(context, corner.x + BADGE / 2, corner.y, {
        fill: colour("accent"),
        ink: colour("on-accent"),
        text: opens ? "+" : String(step + 1),
      });
    }
  }
}
