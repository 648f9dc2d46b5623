import type { Place, Point } from "./types.ts";

/** The distance between two lines that run side by side, in pixels. */
export const PITCH = 7;
/** How near a line may come to a box that it passes, and how far away it stays if it can. */
const CLEARANCE = { least: 6, wanted: 20 };
/** How far a line goes straight after it leaves a row, and before it enters one. The second holds an arrowhead. */
const STUB = { top: 10, bottom: 13 };
/** How far lines may run beside the outermost boxes, and beyond the view's width. */
const MARGIN = { boxes: 5 * PITCH, view: 2 * PITCH };
/** The room for lines below a lone row. */
const LAST_GAP = 44;
/** A line takes this share of the columns beside it, and a box twice that, so that lines keep their distance where there is room. */
const SPILL = 0.12;

/** A height at which lines are counted: a row of boxes, or one of the tracks in the gap between two rows. */
export interface Level {
  y: number;
  /** A row has this: for each column, whether a box is in the way. */
  blocked?: boolean[];
  /** For each column, how many lines pass it horizontally and vertically. */
  across: Float32Array;
  down: Float32Array;
}

/** The columns and levels on which lines run between rows of boxes, and how much of each is taken. */
export class Grid {
  readonly columns: number;
  readonly levels: Level[] = [];
  /** By row, its place among the levels. */
  readonly levelOfRow = new Map<number, number>();

  constructor(places: Place[], width: number) {
    const extent = Math.max(0, ...places.map(({ x, width }) => Math.abs(x) + width / 2));
    const reach = Math.min(extent + MARGIN.boxes, Math.max(extent, width / 2) + MARGIN.view);
    this.columns = 2 * Math.floor(reach / PITCH) + 1;
    const rows = [...Map.groupBy(places, ({ row }) => row).values()].sort(([a], [b]) => a.row - b.row);
    for (const [at, boxes] of rows.entries()) {
      const [{ row, y, height }] = boxes;
      const distances = Array.from(
        { length: this.columns },
        (_, column) => Math.min(...boxes.map(({ x, width }) => Math.abs(this.xOf(column) - x) - width / 2)),
      );
      this.levelOfRow.set(row, this.levels.length);
      const { down } = this.#addLevel(y, distances.map((distance) => distance < CLEARANCE.least));
      down.set(distances.map((distance) => 2 * SPILL * Math.max(0, 1 - distance / CLEARANCE.wanted)));
      const [top, next] = [y + height / 2, rows.at(at + 1)?.[0]];
      if (next) this.#addTracks(top, next.y - next.height / 2);
      else if (at === 0) this.#addTracks(top, top + LAST_GAP);
    }
  }

  xOf(column: number): number {
    return (column - (this.columns - 1) / 2) * PITCH;
  }

  columnOf(x: number): number {
    return Math.round(x / PITCH + (this.columns - 1) / 2);
  }

  /** Calls `visit` for each cell of a route, with the counts of the lines that run its way and of those that cross it. */
  walk(route: Point[], visit: (along: Float32Array, crossing: Float32Array, column: number) => void): void {
    for (const [at, end] of route.slice(1).entries()) {
      const start = route[at];
      if (start.x === end.x) {
        const passed = this.levels.filter(({ y }) => (y - start.y) * (y - end.y) <= 0);
        for (const { down, across } of passed) visit(down, across, this.columnOf(start.x));
        continue;
      }
      const { across, down } = this.levels.reduce((a, b) => Math.abs(b.y - end.y) < Math.abs(a.y - end.y) ? b : a);
      const last = this.columnOf(Math.max(start.x, end.x));
      for (let column = this.columnOf(Math.min(start.x, end.x)); column <= last; column++) visit(across, down, column);
    }
  }

  /** Counts a route's cells as taken. A negative amount gives them back. */
  take(route: Point[], amount: number): void {
    this.walk(route, (along, _, column) => {
      along[column] += amount;
      for (const beside of [column - 1, column + 1]) along[beside] += amount * SPILL;
    });
  }

  #addLevel(y: number, blocked?: boolean[]): Level {
    const level = { y, blocked, across: new Float32Array(this.columns), down: new Float32Array(this.columns) };
    this.levels.push(level);
    return level;
  }

  #addTracks(top: number, bottom: number): void {
    const room = Math.max(0, bottom - top - STUB.top - STUB.bottom);
    const first = top + STUB.top + Math.floor(room % PITCH / 2);
    for (let track = 0; track <= room / PITCH; track++) this.#addLevel(first + track * PITCH);
  }
}
