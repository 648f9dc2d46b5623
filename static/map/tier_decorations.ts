import { BAND_PADDING, bandsOf } from "../../lib/map/bands.ts";
import { CAPTION_RISE } from "../../lib/map/placement.ts";
import type { Scene } from "../../lib/map/types.ts";
import { isStore } from "../../lib/protocol/system.ts";
import { clip } from "../../lib/text/words.ts";
import type { Palette } from "../state/theme.ts";
import type { Highlights } from "./highlights.ts";
import { RIM } from "./style.ts";

/** The kind of each service, and the rim that makes a store a cylinder. */
export function paintServices(
  context: CanvasRenderingContext2D,
  { services }: Scene,
  { near, lit, selected }: Highlights,
  colour: Palette,
): void {
  context.save();
  Object.assign(context, { lineWidth: 1, font: `11px ${colour("font")}` });
  for (const { id, kind, caption, x, y, width, height } of services) {
    context.globalAlpha = near?.has(id) === false ? 0.45 : 1;
    const text = clip(caption, Math.floor((width - 20) / 5.4));
    context.fillText(text, x, y + (isStore(kind) ? 16 : 9), width - 20);
    if (!isStore(kind)) continue;
    const rim = RIM * height / 2;
    context.strokeStyle = colour(lit.has(id) || selected.has(id) ? "accent" : "connection");
    context.beginPath();
    context.ellipse(x, y - height / 2 + rim, width / 2, rim, 0, 0, Math.PI);
    context.stroke();
  }
  context.restore();
}

/** A faint band behind each tier of a product's first screen, with its name. */
export function paintBands(context: CanvasRenderingContext2D, scene: Scene, colour: Palette): void {
  context.save();
  Object.assign(context, { font: `600 10.5px ${colour("font")}`, letterSpacing: "0.8px", textAlign: "left" });
  for (const { name, places, left, top, width, height } of bandsOf(scene)) {
    // This canvas lies over the map, so the band has a hole for each box.
    context.beginPath();
    context.roundRect(left, top, width, height, 12);
    for (const { x, y, width, height } of places === scene.services ? [] : places) {
      context.roundRect(x - width / 2, y - height / 2, width, height, 9);
    }
    Object.assign(context, { fillStyle: colour("edge"), globalAlpha: 0.1 });
    context.fill("evenodd");
    Object.assign(context, { fillStyle: colour("muted"), globalAlpha: 1 });
    context.fillText(name.toUpperCase(), left + BAND_PADDING, top + CAPTION_RISE / 2 + 1);
  }
  context.restore();
}
