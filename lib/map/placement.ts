import type { Place, Size, Tier } from "./types.ts";

const BOX_HEIGHT = 58;
const OUTSIDE_HEIGHT = 34;
const BOX_WIDTH = { cramped: 146, least: 168, most: 216 };
const ROW_GAP = { least: 30, most: 64 };
export const COLUMN_GAP = 26;
/** What each edge of an open box adds to a gap between rows. */
const FRAME_GAP = 26;
/** How far above its first row a tier's band starts. Its name stands there. */
export const CAPTION_RISE = 22;
/** What the edges of two bands add to the gap between their rows. */
export const TIER_GAP = 26;
const SERVICE = { height: 54, gap: 14, widest: 150 };
/** The least width that a service takes in its row. */
export const SERVICE_PITCH = 112;
export const SERVICES_GAP = 56;
/** What a product's first screen keeps free below its boxes. */
export const SERVICES_HEIGHT = SERVICES_GAP + SERVICE.height;

/** A narrow view uses narrower boxes to fit one more column. */
export function boxesPerRow({ width }: Size): number {
  const fitting = (boxWidth: number): number => Math.floor((width + COLUMN_GAP) / (boxWidth + COLUMN_GAP));
  return Math.max(2, fitting(BOX_WIDTH.least), Math.min(4, fitting(BOX_WIDTH.cramped)));
}

/** The room for the boxes of a product's first screen. */
export function roomAboveServices({ width, height }: Size): Size {
  return { width, height: height - SERVICES_HEIGHT - CAPTION_RISE };
}

/** How many rows fit beside `outsideRows` rows of outside neighbours. */
export function rowsThatFit({ height }: Size, outsideRows = 0): number {
  const room = height - outsideRows * (OUTSIDE_HEIGHT + ROW_GAP.least);
  return Math.max(4, Math.floor((room + ROW_GAP.least) / (BOX_HEIGHT + ROW_GAP.least)));
}

/** Puts a row's boxes, in the order given, as near to where they want to be as their spacing and the view allow. */
export function spread(row: Place[], wanted: (box: Place) => number, pitch: number, limit: number): void {
  // Boxes that would overlap are joined into one block, placed at the mean of their wanted positions.
  const blocks: { sum: number; size: number }[] = [];
  for (const [at, x] of row.map(wanted).entries()) {
    const block = { sum: x - at * pitch, size: 1 };
    for (let last = blocks.at(-1); last && last.sum / last.size > block.sum / block.size; last = blocks.at(-1)) {
      block.sum += last.sum;
      block.size += last.size;
      blocks.pop();
    }
    blocks.push(block);
  }
  const starts = blocks.flatMap(({ sum, size }) => Array<number>(size).fill(sum / size));
  for (const [at, box] of row.entries()) {
    box.x = Math.round(Math.max(-limit, Math.min(starts[at], limit - (row.length - 1) * pitch)) + at * pitch);
  }
}

/** Gives every box its size and height on the page, and a first place in its row. */
export function stack<Item extends { id: string; outside: boolean; tier?: Tier }>(
  rows: Item[][],
  size: Size,
  framesAround: (box: Item) => string[],
): (Item & Place)[][] {
  const widest = Math.max(1, ...rows.map(({ length }) => length));
  const width = Math.floor(
    Math.max(BOX_WIDTH.cramped, Math.min(BOX_WIDTH.most, (size.width + COLUMN_GAP) / widest - COLUMN_GAP)),
  );
  const heights = rows.map(([{ outside }]) => outside ? OUTSIDE_HEIGHT : BOX_HEIGHT);
  const borders = rows.map(([box], at) =>
    at === 0
      ? 0
      : new Set(framesAround(box)).symmetricDifference(new Set(framesAround(rows[at - 1][0]))).size * FRAME_GAP +
        (box.tier === rows[at - 1][0].tier ? 0 : TIER_GAP)
  );
  const spare = size.height - [...heights, ...borders].reduce((sum, height) => sum + height, 0);
  const gap = Math.floor(Math.max(ROW_GAP.least, Math.min(ROW_GAP.most, spare / Math.max(1, rows.length - 1))));
  let bottom = -gap;
  return rows.map((boxes, row) => {
    const height = heights[row];
    bottom += gap + borders[row] + height;
    return boxes.map((box, at) => ({
      ...box,
      row,
      width,
      height,
      x: (at - (boxes.length - 1) / 2) * (width + COLUMN_GAP),
      y: bottom - height / 2,
    }));
  });
}

/** Puts services in one row, each as near as it can be to below its users. */
export function placeServices<Item extends { id: string }>(
  services: Item[],
  usersOf: (id: string) => Place[],
  size: Size,
  row: number,
  top: number,
): (Item & Place)[] {
  const pitch = Math.min(SERVICE.widest + SERVICE.gap, Math.floor((size.width + SERVICE.gap) / services.length));
  const { height } = SERVICE;
  const placed = services.map((one) => ({
    ...one,
    row,
    width: pitch - SERVICE.gap,
    height,
    x: 0,
    y: top + height / 2,
  }));
  const wanted = ({ id }: Place): number => usersOf(id).reduce((sum, { x }, _, all) => sum + x / all.length, 0);
  spread(placed.toSorted((a, b) => wanted(a) - wanted(b)), wanted, pitch, (size.width - pitch + SERVICE.gap) / 2);
  return placed;
}
