import { COLUMN_GAP } from "./placement.ts";
import type { Place, Point } from "./types.ts";

const CLEARANCE = COLUMN_GAP / 2;
const LANES = [0, 5, -5];

/** Finds curves between boxes that pass through the gaps of the rows between them, never behind a box. */
export class Router {
  readonly #rows: Place[][];
  /** How many curves already pass each side of each box. */
  readonly #traffic = new Map<string, number>();

  constructor(boxes: Place[]) {
    this.#rows = [...Map.groupBy(boxes, ({ row }) => row)].sort(([a], [b]) => a - b).map(([, row]) => row);
  }

  route(from: Place, to: Place): Point[] {
    if (from.row === to.row) return this.#arc(from, to);
    // A link that goes up is shifted, so that it does not lie on the one that comes down.
    return from.row < to.row ? this.#down(from, to, 0) : this.#down(to, from, 16).reverse();
  }

  #port(box: Place, towards: number, shift: number): number {
    return box.x + shift + Math.tanh((towards - box.x) / (box.width * 1.2)) * box.width * 0.36;
  }

  #arc(from: Place, to: Place): Point[] {
    const side = from.x < to.x ? -1 : 1;
    const y = from.y + side * from.height / 2;
    const [start, end] = [this.#port(from, to.x, 0), this.#port(to, from.x, 0)];
    return [{ x: start, y }, { x: start, y: y + side * 20 }, { x: end, y: y + side * 20 }, { x: end, y }];
  }

  /** The free place in a row that is nearest to `x`. */
  #passage(row: Place[], x: number): number {
    const blocker = row.find((box) => Math.abs(x - box.x) < box.width / 2 + CLEARANCE);
    if (!blocker) return x;
    const side = blocker.x + (x < blocker.x ? -1 : 1) * (blocker.width / 2 + CLEARANCE);
    const key = `${blocker.row} ${Math.round(side / 4)}`;
    const traffic = this.#traffic.get(key) ?? 0;
    this.#traffic.set(key, traffic + 1);
    return side + LANES[traffic % LANES.length];
  }

  #down(upper: Place, lower: Place, shift: number): Point[] {
    const between = this.#rows.slice(upper.row + 1, lower.row);
    const xs: number[] = [];
    for (const [at, row] of between.entries()) {
      const last = xs.at(-1) ?? upper.x;
      xs.push(this.#passage(row, last + (lower.x - last) / (between.length - at + 1)));
    }
    const stops = [upper, ...between.map(([box]) => box), lower];
    const lanes = [this.#port(upper, xs[0] ?? lower.x, shift), ...xs, this.#port(lower, xs.at(-1) ?? upper.x, shift)];
    const points: Point[] = [];
    for (let at = 0; at < stops.length - 1; at++) {
      const [top, bottom] = [stops[at].y + stops[at].height / 2, stops[at + 1].y - stops[at + 1].height / 2];
      const third = (bottom - top) / 3;
      // A curve runs through the midpoints of its control points, so the outer two keep it straight beside the boxes.
      points.push(
        { x: lanes[at], y: at === 0 ? top : top - third },
        { x: lanes[at], y: top + third },
        { x: lanes[at + 1], y: bottom - third * 1.6 },
        {
          x: lanes[at + 1],
          y: at === stops.length - 2 ? bottom : bottom + Math.min(third * 1.6, stops[at + 1].height / 3),
        },
      );
    }
    return points;
  }
}
