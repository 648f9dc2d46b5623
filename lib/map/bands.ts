import { PITCH } from "./grid.ts";
import { CAPTION_RISE } from "./placement.ts";
import { type Place, type Point, type Scene, TIER_NAMES } from "./types.ts";

/** How far a band reaches beyond its boxes, at its sides and below. */
export const BAND_PADDING = 10;
const NAME_WIDTH = 70;

/** The strip behind a tier, or behind the services. Its name is in its top left corner. */
interface Band {
  name: string;
  places: Place[];
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The bands of a product's first screen. Any other scene has none. */
export function bandsOf({ boxes, services, size }: Pick<Scene, "boxes" | "services" | "size">): Band[] {
  const { client = [], server = [] } = Object.groupBy(boxes, ({ tier = "none" }) => tier);
  if (client.length + server.length === 0) return [];
  const half = Math.max(size.width / 2, ...boxes.map(({ x, width }) => Math.abs(x) + width / 2)) + BAND_PADDING;
  const all: [string, Place[]][] = [[TIER_NAMES.client, client], [TIER_NAMES.server, server], ["Services", services]];
  return all.filter(([, { length }]) => length > 0).map(([name, places]) => {
    const top = Math.min(...places.map(({ y, height }) => y - height / 2)) - CAPTION_RISE;
    const bottom = Math.max(...places.map(({ y, height }) => y + height / 2)) + BAND_PADDING;
    return { name, places, left: -half, top, width: 2 * half, height: bottom - top };
  });
}

/** Short strokes over the bands' names. The router avoids them as it avoids any line. */
export function nameStrokes(bands: Band[]): Point[][] {
  return bands.flatMap(({ left, top }) =>
    Array.from({ length: NAME_WIDTH / PITCH }, (_, at) => {
      const x = left + BAND_PADDING + at * PITCH;
      return [{ x, y: top }, { x, y: top + CAPTION_RISE }];
    })
  );
}
