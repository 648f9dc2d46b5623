import type { Place, Point } from "./types.ts";

/** The room that a label such as "130 requests" takes. */
const LABEL = { width: 84, height: 18 };
const STEP = 4;
/** How much of each end of a line stays in view. */
const END = 20;
/** What a label avoids covering, in pixels along its line. */
const COST = { box: 4000, label: 2000, line: 400 };

interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

function areaAround({ x, y }: Point, { width, height }: { width: number; height: number }): Area {
  return { left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 };
}

function segmentsOf(route: Point[]): Area[] {
  return route.slice(1).map(({ x, y }, at) => {
    const start = route[at];
    return {
      left: Math.min(x, start.x),
      right: Math.max(x, start.x),
      top: Math.min(y, start.y),
      bottom: Math.max(y, start.y),
    };
  });
}

function overlaps(area: Area, others: Area[]): number {
  return others.filter(({ left, right, top, bottom }) =>
    left <= area.right && area.left <= right && top <= area.bottom && area.top <= bottom
  ).length;
}

function lengthOf(route: Point[]): number {
  return route.slice(1).reduce((sum, { x, y }, at) => sum + Math.hypot(x - route[at].x, y - route[at].y), 0);
}

function pointAlong([start, next, ...rest]: Point[], distance: number): Point {
  const length = lengthOf([start, next]);
  if (distance > length && rest.length > 0) return pointAlong([next, ...rest], distance - length);
  return { x: start.x + (next.x - start.x) * distance / length, y: start.y + (next.y - start.y) * distance / length };
}

/**
 * For each of `routes`, the point on it, and the distance along it, at which a label covers the least of the boxes, the `lines` and the labels before it.
 * Among equal places, the one nearest its start wins.
 */
export function placeLabels(routes: Point[][], places: Place[], lines: Point[][]): (Point & { distance: number })[] {
  const boxes = places.map((place) => areaAround(place, place));
  const labels: Area[] = [];
  return routes.map((route) => {
    const others = lines.filter((line) => line !== route).flatMap(segmentsOf);
    const length = lengthOf(route);
    const spots = Array.from({ length: Math.max(1, (length - 2 * END) / STEP) }, (_, at) => {
      const distance = Math.min(END + at * STEP, length / 2 + at * STEP);
      const area = areaAround(pointAlong(route, distance), LABEL);
      const covered = overlaps(area, boxes) * COST.box + overlaps(area, labels) * COST.label +
        overlaps(area, others) * COST.line;
      return { distance, area, cost: distance + covered };
    });
    const best = spots.reduce((a, b) => b.cost < a.cost ? b : a);
    labels.push(best.area);
    return { ...pointAlong(route, best.distance), distance: best.distance };
  });
}
