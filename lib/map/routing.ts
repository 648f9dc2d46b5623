import { Grid, type Level, PITCH } from "./grid.ts";
import type { Place, Point } from "./types.ts";

/** What a line avoids, in pixels of detour. `shared` is for each cell that another line already runs along. */
const COST = { bend: 90, crossing: 70, shared: 260, offCentre: 1.5 };
/** How much the lines that are only seen on hover keep away from each other. */
const HIDDEN_WEIGHT = 0.1;
/** How near to a box's corner a line may start or end. */
const CORNER = 14;
/** How far a stack of cards shows beyond its box. */
const SHADOW = 3;
/** The heights, from the middle of a row, at which neighbours can be joined. */
const SIDE_PORTS = [0, 14, -14, 7, -7];

interface Link {
  from: string;
  to: string;
  drawn: boolean;
}

/** Lowers the cost of each column that is cheaper to reach along a track. Returns the column that each is reached from. */
function runAlong({ across, down }: Level, costs: Float64Array): Int16Array {
  const arrived = costs.slice();
  const cameFrom = new Int16Array(costs.length).map((_, column) => column);
  for (const step of [1, -1]) {
    let start = 0;
    let running = Infinity;
    for (let column = step > 0 ? 0 : costs.length - 1; column >= 0 && column < costs.length; column += step) {
      const shared = across[column] * COST.shared;
      running += PITCH + shared + down[column] * COST.crossing;
      if (running + down[column] * COST.shared < costs[column]) {
        costs[column] = running + down[column] * COST.shared;
        cameFrom[column] = start;
      }
      if (arrived[column] + COST.bend + shared < running) {
        running = arrived[column] + COST.bend + shared;
        start = column;
      }
    }
  }
  return cameFrom;
}

/** Finds lines of right angles that pass between the boxes, and cross and share as little as they can. */
class Router {
  readonly grid: Grid;
  /** The lines from one side of a box to the next box. */
  readonly sideways = new Set<Point[]>();

  constructor(private readonly places: Place[], width: number) {
    this.grid = new Grid(places, width);
  }

  add(route: Point[], weight: number): Point[] {
    this.grid.take(route, weight);
    if (route.length === 2 && route[0].y === route[1].y) this.sideways.add(route);
    return route;
  }

  remove(route: Point[]): void {
    this.grid.take(route, -1);
    this.sideways.delete(route);
  }

  route(from: Place, to: Place): Point[] {
    if (from.row === to.row) return this.#straightAcross(from, to) ?? this.#around(from, to);
    return from.row < to.row ? this.#down(from, to) : this.#down(to, from).reverse();
  }

  #straightAcross(from: Place, to: Place): Point[] | undefined {
    const side = Math.sign(to.x - from.x);
    const isBetween = ({ x }: Point): boolean => (x - from.x) * side > 0 && (to.x - x) * side > 0;
    const gap = Math.abs(to.x - from.x) - from.width;
    if (gap < 0 || this.places.some((box) => box.row === from.row && isBetween(box))) return undefined;
    const taken = [...this.sideways].flat().filter(isBetween).map(({ y }) => y);
    const y = SIDE_PORTS.map((port) => from.y + port).find((y) => !taken.includes(y));
    const edge = (box: Place, towards: number): number => box.x + towards * box.width / 2 + (towards > 0 ? SHADOW : 0);
    return y === undefined ? undefined : [{ x: edge(from, side), y }, { x: edge(to, -side), y }];
  }

  /** A line between two boxes of one row, through the gap above or below it. */
  #around(from: Place, to: Place): Point[] {
    const { grid } = this;
    const own = grid.levelOfRow.get(from.row) ?? 0;
    const [above, below] = [-1, 1].map((step) => grid.levelOfRow.get(from.row + step));
    const tracks = grid.levels.slice(above ?? own, below).filter(({ blocked }) => !blocked);
    const side = Math.sign(to.x - from.x) || 1;
    const ports = (box: Place, towards: number): number[] =>
      [1, 2, 3, 4].map((step) => grid.xOf(grid.columnOf(box.x + towards * box.width * step / 10)));
    const routes = tracks.flatMap(({ y }) => {
      const edge = from.y + Math.sign(y - from.y) * from.height / 2;
      return ports(from, side).flatMap((start) =>
        ports(to, -side).map((end) => [{ x: start, y: edge }, { x: start, y }, { x: end, y }, { x: end, y: edge }])
      );
    });
    const costs = routes.map((route) => {
      let cost = Math.abs(Math.abs(route[1].y - from.y) - from.height / 2 - 2 * PITCH);
      grid.walk(route, (along, crossing, column) => {
        cost += 1 + along[column] * COST.shared + crossing[column] * COST.crossing;
      });
      return cost;
    });
    return routes[costs.indexOf(Math.min(...costs))];
  }

  /** It grows with the square of the distance from the middle, so that a line ends nearer the side that it comes from. */
  #portCost({ x, width }: Place, column: number): number {
    const offset = Math.abs(this.grid.xOf(column) - x);
    return offset > width / 2 - CORNER ? Infinity : offset ** 2 / width * COST.offCentre;
  }

  /** Goes down level by level, and keeps the cheapest way to each column. */
  #down(upper: Place, lower: Place): Point[] {
    const { grid } = this;
    const [first = 0, last = 0] = [upper, lower].map(({ row }) => grid.levelOfRow.get(row));
    const costs = Float64Array.from({ length: grid.columns }, (_, column) => this.#portCost(upper, column));
    const steps = grid.levels.slice(first + 1, last).map((level) => {
      const { blocked, down, across } = level;
      for (let column = 0; column < grid.columns; column++) {
        costs[column] += blocked?.[column] ? Infinity : down[column] * COST.shared + across[column] * COST.crossing;
      }
      return { y: level.y, cameFrom: blocked ? undefined : runAlong(level, costs) };
    });
    const totals = costs.map((cost, column) => cost + this.#portCost(lower, column));
    let column = totals.indexOf(Math.min(...totals));
    const route = [{ x: grid.xOf(column), y: lower.y - lower.height / 2 }];
    for (const { y, cameFrom } of steps.reverse()) {
      const start = cameFrom?.[column] ?? column;
      if (start !== column) route.unshift({ x: grid.xOf(start), y }, { x: grid.xOf(column), y });
      column = start;
    }
    return [{ x: grid.xOf(column), y: upper.y + upper.height / 2 }, ...route];
  }
}

/**
 * Gives each link a route that keeps clear of the boxes, the other links and the `existing` routes. Earlier links get the
 * better ways, and those that are drawn come first.
 */
export function routeLinks<Each extends Link>(
  links: Each[],
  places: Place[],
  width: number,
  existing: Point[][] = [],
): (Each & { route: Point[] })[] {
  const router = new Router(places, width);
  const byId = new Map(places.map((place) => [place.id, place]));
  function routeOf({ from, to, drawn }: Link): Point[] {
    const [start, end] = [byId.get(from), byId.get(to)];
    return start && end ? router.add(router.route(start, end), drawn ? 1 : HIDDEN_WEIGHT) : [];
  }
  for (const route of existing) router.add(route, 1);
  const routes = new Map(links.filter(({ drawn }) => drawn).map((link) => [link, routeOf(link)]));
  // The first lines were laid without knowing the later ones, so each gets a second try.
  for (const [link, route] of routes) {
    router.remove(route);
    routes.set(link, routeOf(link));
  }
  return links.map((link) => ({ ...link, route: routes.get(link) ?? routeOf(link) }));
}

export function drawnRoutes(links: { drawn: boolean; route: Point[] }[]): Point[][] {
  return links.filter(({ drawn }) => drawn).map(({ route }) => route);
}
