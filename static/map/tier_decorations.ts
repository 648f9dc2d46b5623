import { CAPTION_RISE } from "../../lib/map/placement.ts";
import { type Place, type Scene, TIER_NAMES } from "../../lib/map/types.ts";
import { isStore, SERVICE_KIND_NAMES } from "../../lib/protocol/system.ts";
import { clip } from "../../lib/text/words.ts";
import type { Highlights } from "./highlights.ts";
import type { Palette } from "./palette.ts";
import { RIM } from "./style.ts";

const PADDING = 10;

/** The kind of each service, and the rim that makes a store a cylinder. */
export function paintServices(
  context: CanvasRenderingContext2D,
  { services }: Scene,
  { near }: Highlights,
  colour: Palette,
): void {
  context.save();
  Object.assign(context, { strokeStyle: colour("connection"), lineWidth: 1, font: `11px ${colour("font")}` });
  for (const { id, kind, names, x, y, width, height } of services) {
    context.globalAlpha = near?.has(id) === false ? 0.45 : 1;
    const text = names.length > 1
      ? clip(`${names.join(", ")}…`, Math.floor((width - 20) / 5.8))
      : SERVICE_KIND_NAMES[kind];
    context.fillText(text, x, y + (isStore(kind) ? 16 : 9), width - 20);
    if (!isStore(kind)) continue;
    const rim = RIM * height / 2;
    context.beginPath();
    context.ellipse(x, y - height / 2 + rim, width / 2, rim, 0, 0, Math.PI);
    context.stroke();
  }
  context.restore();
}

export function halfWidthOfTiers({ boxes, size }: Scene): number {
  return Math.max(size.width / 2, ...boxes.map(({ x, width }) => Math.abs(x) + width / 2)) + PADDING;
}

/** A faint band behind each tier of a product's first screen, with its name. */
export function paintTiers(
  context: CanvasRenderingContext2D,
  scene: Scene,
  colour: Palette,
): void {
  const { boxes, services, fullHeight } = scene;
  if (!fullHeight) return;
  const { client = [], server = [] } = Object.groupBy(boxes, ({ tier = "server" }) => tier);
  const tiers: [string, Place[]][] = [[TIER_NAMES.client, client], [TIER_NAMES.server, server], ["Services", services]];
  const half = halfWidthOfTiers(scene);
  context.save();
  Object.assign(context, { font: `600 10.5px ${colour("font")}`, letterSpacing: "0.8px", textAlign: "left" });
  for (const [name, places] of tiers.filter(([, { length }]) => length > 0)) {
    const top = Math.min(...places.map(({ y, height }) => y - height / 2)) - CAPTION_RISE;
    const bottom = Math.max(...places.map(({ y, height }) => y + height / 2)) + PADDING;
    // This canvas lies over the map, so the band has a hole for each box.
    context.beginPath();
    context.roundRect(-half, top, 2 * half, bottom - top, 12);
    for (const { x, y, width, height } of places === services ? [] : places) {
      context.roundRect(x - width / 2, y - height / 2, width, height, 9);
    }
    Object.assign(context, { fillStyle: colour("edge"), globalAlpha: 0.1 });
    context.fill("evenodd");
    Object.assign(context, { fillStyle: colour("muted"), globalAlpha: 1 });
    context.fillText(name.toUpperCase(), PADDING - half, top + CAPTION_RISE / 2 + 1);
  }
  context.restore();
}
