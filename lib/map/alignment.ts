import { COLUMN_GAP, spread } from "./placement.ts";
import type { Place, Size, Tier } from "./types.ts";

const SWEEPS = 12;
/** In a tier, boxes stand this far apart where there is room, so that an arrow fits between them. */
const WIDE_COLUMN_GAP = 64;
/** What a crossing of two lines, and a line that must go around a box of its own row, cost in pixels of line. */
const TANGLE_COST = 160;

type Slider = Place & { tier?: Tier };
type Line = [from: Slider, to: Slider];

/** Where a line is at the height of a row, if it were straight. */
function xAt([from, to]: Line, row: number): number {
  return from.x + (to.x - from.x) * (row - from.row) / (to.row - from.row);
}

function cross(a: Line, b: Line): boolean {
  const top = Math.max(Math.min(a[0].row, a[1].row), Math.min(b[0].row, b[1].row));
  const bottom = Math.min(Math.max(a[0].row, a[1].row), Math.max(b[0].row, b[1].row));
  return top < bottom && (xAt(a, top) - xAt(b, top)) * (xAt(a, bottom) - xAt(b, bottom)) < -1;
}

function tangleOf(rows: Slider[][], lines: Line[]): number {
  return lines.reduce((sum, line, at) => {
    const [from, to] = line;
    const passed = from.row === to.row ? rows[from.row].filter(({ x }) => (x - from.x) * (to.x - x) > 0) : [];
    const crossed = lines.slice(at + 1).filter((other) => cross(line, other));
    return sum + Math.abs(from.x - to.x) + (passed.length + crossed.length) * TANGLE_COST;
  }, 0);
}

/** Swaps boxes within their rows for as long as that makes the lines shorter and cross less. */
function untangle(rows: Slider[][], lines: Line[]): void {
  const pairs = rows.flatMap((row) => row.flatMap((a, at) => row.slice(at + 1).map((b) => [a, b])));
  let least = tangleOf(rows, lines);
  for (let before = Infinity; least < before;) {
    before = least;
    for (const [a, b] of pairs) {
      [a.x, b.x] = [b.x, a.x];
      const tangle = tangleOf(rows, lines);
      if (tangle < least) least = tangle;
      else [a.x, b.x] = [b.x, a.x];
    }
  }
}

/** Slides boxes along their rows towards those that they are linked with. One in `anchors` stays near that place. */
export function align(
  rows: Slider[][],
  links: { from: string; to: string }[],
  size: Size,
  anchors = new Map<string, number>(),
): void {
  const boxes = new Map(rows.flat().map((box) => [box.id, box]));
  const lines = links.flatMap((link): Line[] => {
    const [from, to] = [boxes.get(link.from), boxes.get(link.to)];
    return from && to ? [[from, to]] : [];
  });
  const ties = Map.groupBy(lines.flatMap((line) => [line, line.toReversed()]), ([box]) => box);
  const linked = [...ties.keys()];

  function wanted(box: Slider): number {
    const { id, x, row, tier } = box;
    const anchor = anchors.get(id);
    if (anchor !== undefined) return anchor;
    // In a tier, a box with no link goes to the emptier edge, out of the way of the lines.
    const beside = tier && !ties.has(box) ? rows[row].filter((other) => ties.has(other)) : [];
    if (beside.length > 0) {
      return beside.reduce((sum, { x }) => sum + x, 0) > box.width ? -size.width / 2 : size.width / 2;
    }
    const others = (ties.get(box) ?? []).map(([, other]) => other);
    const pulls = others.map((other) => 1 / Math.max(1, Math.abs(other.row - row)));
    // The 0.25 pulls slightly to the middle, which keeps the picture centred. The 0.1 pulls to the box's own place.
    const total = pulls.reduce((sum, pull) => sum + pull, 0.25);
    return others.reduce((sum, other, at) => sum + other.x * pulls[at], x * 0.1) / total;
  }

  /** `order` gives the boxes of a row their order from left to right. */
  function slide(order: (box: Slider) => number): void {
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const xs = linked.map(({ x }) => x);
      for (const box of anchors.size === 0 ? linked : []) box.x -= (Math.min(...xs) + Math.max(...xs)) / 2;
      for (const row of sweep % 2 === 0 ? rows : rows.toReversed()) {
        const [{ width, tier }] = row;
        const roomy = Math.min(width + WIDE_COLUMN_GAP, Math.floor((size.width - width) / (row.length - 1 || 1)));
        const pitch = Math.max(width + COLUMN_GAP, tier ? roomy : 0);
        const limit = Math.max(size.width - width, (row.length - 1) * pitch) / 2;
        spread(row.toSorted((a, b) => order(a) - order(b)), wanted, pitch, limit);
      }
    }
  }

  slide(wanted);
  if (anchors.size > 0 || !rows[0]?.[0].tier) return;
  untangle(rows.map((row) => row.filter((box) => ties.has(box))), lines);
  slide((box) => ties.has(box) ? box.x : 2 * wanted(box));
}
