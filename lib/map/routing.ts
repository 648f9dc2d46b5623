import { COLUMN_GAP } from "./placement.ts";
import type { Place, Point } from "./types.ts";

/** How near a curve may come to a box that it passes. */
const CLEARANCE = 5;
const LANE = 7;
/** How far a stack of cards shows beyond its box. */
const SHADOW = 3;
/** What a change of lane and a shared lane cost, in pixels of detour. */
const BEND_COST = 120;
const SHARING_COST = 45;

interface Course {
  lanes: number[];
  cost: number;
}

function turnCost(from: number, to: number): number {
  return from === to ? 0 : BEND_COST + Math.abs(to - from);
}

/** Finds curves between boxes that pass through the gaps of the rows between them, never behind a box. */
export class Router {
  readonly #rows: Place[][];
  /** For each row, how many curves already use each lane. */
  readonly #traffic: Map<number, number>[];

  /** How far from the middle a lane is still in view. */
  readonly #reach: number;

  /** With `joinsSides`, a link between neighbours in a row goes straight across. */
  constructor(boxes: Place[], width: number, private readonly joinsSides = false) {
    this.#reach = Math.max(width / 2, ...boxes.map(({ x, width }) => Math.abs(x) + width / 2)) + COLUMN_GAP / 2 +
      LANE / 2;
    this.#rows = [...Map.groupBy(boxes, ({ row }) => row)].sort(([a], [b]) => a - b).map(([, row]) => row);
    this.#traffic = this.#rows.map(() => new Map());
  }

  /** A curve that is only seen on hover claims no lane. `shift` moves it off another between the same two boxes. */
  route(from: Place, to: Place, claims = true, shift = 0): Point[] {
    if (from.row === to.row) return this.#across(from, to, shift) ?? this.#arc(from, to);
    // A link that goes up is shifted, so that it does not lie on the one that comes down.
    return from.row < to.row ? this.#down(from, to, shift, claims) : this.#down(to, from, shift + 18, claims).reverse();
  }

  #port(box: Place, towards: number, shift: number): number {
    return box.x + shift + Math.tanh((towards - box.x) / (box.width * 0.8)) * box.width * 0.33;
  }

  #across(from: Place, to: Place, shift: number): Point[] | undefined {
    const side = Math.sign(to.x - from.x);
    const isBlocked = this.#rows[from.row].some(({ x }) => (x - from.x) * side > 0 && (to.x - x) * side > 0);
    if (!this.joinsSides || isBlocked) return undefined;
    const edge = (box: Place, towards: number): number => box.x + towards * box.width / 2 + (towards > 0 ? SHADOW : 0);
    const [start, end, y] = [edge(from, side), edge(to, -side), from.y - side * 6 + shift / 2];
    return [start, (start + end) / 2, end].map((x) => ({ x, y }));
  }

  #arc(from: Place, to: Place): Point[] {
    const side = from.x < to.x ? -1 : 1;
    const y = from.y + side * from.height / 2;
    const [start, end] = [this.#port(from, to.x, 0), this.#port(to, from.x, 0)];
    return [{ x: start, y }, { x: start, y: y + side * 20 }, { x: end, y: y + side * 20 }, { x: end, y }];
  }

  /** The lane in each row between two boxes, such that the way is short, straight and its own. */
  #cheapestLanes(upper: Place, lower: Place): number[] {
    const between = this.#rows.slice(upper.row + 1, lower.row);
    const beside = between.flat().flatMap(({ x, width }) =>
      [-1, 1].flatMap((side) => [0, 1, 2].map((lane) => x + side * (width / 2 + COLUMN_GAP / 2 + lane * LANE)))
    );
    const lanes = [...new Set([upper.x, lower.x, ...beside].map((x) => Math.round(x / LANE) * LANE))].filter((x) =>
      Math.abs(x) <= this.#reach
    );
    let courses: Course[] = lanes.map((x) => ({ lanes: [x], cost: Math.abs(x - upper.x) }));
    for (const [at, row] of between.entries()) {
      const cheapest = courses.toSorted((a, b) => a.cost - b.cost).slice(0, 6);
      const straight = new Map(courses.map((course) => [course.lanes[at], course]));
      courses = lanes.filter((x) => row.every((box) => Math.abs(x - box.x) >= box.width / 2 + CLEARANCE)).map((x) => {
        const total = ({ lanes, cost }: Course): number => cost + turnCost(lanes[at], x);
        const best = cheapest.reduce((a, b) => total(b) < total(a) ? b : a, straight.get(x) ?? cheapest[0]);
        const sharing = this.#traffic[upper.row + 1 + at].get(x) ?? 0;
        return { lanes: [...best.lanes, x], cost: total(best) + sharing * SHARING_COST };
      });
    }
    const total = ({ lanes, cost }: Course): number => cost + Math.abs(lanes[lanes.length - 1] - lower.x);
    return courses.reduce((a, b) => total(b) < total(a) ? b : a).lanes.slice(1);
  }

  #down(upper: Place, lower: Place, shift: number, claims: boolean): Point[] {
    const xs = this.#cheapestLanes(upper, lower);
    for (const [at, x] of claims ? xs.entries() : []) {
      const traffic = this.#traffic[upper.row + 1 + at];
      traffic.set(x, (traffic.get(x) ?? 0) + 1);
    }
    // A curve with no lane of its own is nudged off the one that it would share.
    const nudge = claims ? 0 : shift / 4;
    const stops = [upper, ...this.#rows.slice(upper.row + 1, lower.row).map(([box]) => box), lower];
    // An end that is right above or below its lane goes straight into it.
    const port = (box: Place, lane: number | undefined, other: Place): number =>
      lane !== undefined && Math.abs(lane - box.x) < box.width / 2 - 12
        ? lane + nudge
        : this.#port(box, lane ?? other.x, shift);
    const lanes = [port(upper, xs.at(0), lower), ...xs.map((x) => x + nudge), port(lower, xs.at(-1), upper)];
    if (xs.length === 0 && Math.abs(upper.x - lower.x) < upper.width * 0.6) lanes.fill((upper.x + lower.x) / 2 + shift);
    const points: Point[] = [];
    for (let at = 0; at < stops.length - 1; at++) {
      const [top, bottom] = [stops[at].y + stops[at].height / 2, stops[at + 1].y - stops[at + 1].height / 2];
      const reach = Math.min((bottom - top) / 2, 30);
      // A curve runs through the midpoints of its control points, so the outer two keep it straight beside the boxes.
      points.push(
        { x: lanes[at], y: at === 0 ? top : top - reach * 0.7 },
        { x: lanes[at], y: top + reach * 0.7 },
        { x: lanes[at + 1], y: bottom - reach * 1.2 },
        { x: lanes[at + 1], y: at === stops.length - 2 ? bottom : bottom + Math.min(reach, stops[at + 1].height / 3) },
      );
    }
    return points;
  }
}
