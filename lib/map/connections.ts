import { ancestorsOf } from "../protocol/paths.ts";
import { isStore, type Place as Line, type Service, type System } from "../protocol/system.ts";
import { count } from "../text/words.ts";
import { linkId } from "./links.ts";
import { placeServices, SERVICE_PITCH } from "./placement.ts";
import { isTooling } from "./sides.ts";
import { isLeftovers } from "./split.ts";
import type { Box, Connection, PlacedBox, PlacedService, Size } from "./types.ts";

/** A connection is always drawn if it has this share of the heaviest to the same place. */
const NOTABLE_SHARE: Record<Connection["kind"], number> = { requests: 0.15, calls: 0.35 };
/** Fewer than this are drawn only as the heaviest. */
const FEW = 4;
/** Requests with less than this share of the heaviest anywhere are left for hovering. */
const SLIGHT_SHARE = 0.05;

export type Unrouted = Omit<Connection, "route">;

/** Counts pairs of ends, heaviest first. The light ones into each end are left for hovering. */
function tally(kind: Connection["kind"], pairs: (string | undefined)[][]): Unrouted[] {
  const found = new Map<string, Unrouted>();
  for (const [from, to] of pairs) {
    if (!from || !to || from === to) continue;
    const id = `${linkId(from, to)}///${kind}`;
    found.getOrInsertComputed(id, () => ({ id, kind, from, to, weight: 0, drawn: false })).weight++;
  }
  const all = [...found.values()].sort((a, b) =>
    b.weight - a.weight || Number(isLeftovers(a.from)) - Number(isLeftovers(b.from)) || (a.id < b.id ? -1 : 1)
  );
  for (const rivals of Map.groupBy(all, ({ to }) => to).values()) {
    for (const [at, one] of rivals.entries()) {
      const isRival = at < 4 && one.weight >= Math.max(FEW, rivals[0].weight * NOTABLE_SHARE[kind]) &&
        (kind === "requests" || !isLeftovers(one.from));
      one.drawn = (at === 0 || isRival) && (kind === "calls" || one.weight >= all[0].weight * SLIGHT_SHARE);
    }
  }
  return all;
}

/** Finds the box of a line. A file that the map hides, such as a generated one, counts with the code next to it. */
export function boxFinder(boxes: Box[]): (line: Line) => string | undefined {
  const ids = new Map(boxes.flatMap(({ id, modules }) => modules.map((module) => [module, id])));
  if (!boxes.some(({ tier }) => tier)) return ({ file }) => ids.get(file);
  const near = new Map<string, string>();
  for (const [module, id] of ids) for (const folder of ancestorsOf(module).slice(0, -1)) near.getOrInsert(folder, id);
  return ({ file }) => ids.get(file) ?? ancestorsOf(file).map((folder) => near.get(folder)).find((id) => id);
}

/** The requests from one box to the routes that another handles. */
export function requestsBetween(boxes: PlacedBox[], { routes }: System): Unrouted[] {
  const boxOf = boxFinder(boxes);
  const rows = new Map(boxes.map(({ id, row }) => [id, row]));
  const pairs = routes.flatMap((route) =>
    route.clients.map((client) => [boxOf(client), boxOf(route.handler ?? route)])
  );
  // Leftovers stand at the bottom whatever they do, so a line from there up to the routes would mislead.
  const misleads = ({ from, to }: Unrouted): boolean =>
    isLeftovers(from) && (rows.get(from) ?? 0) > (rows.get(to) ?? 0);
  return tally("requests", pairs).map((one) => ({ ...one, drawn: one.drawn && !misleads(one) }));
}

/** How many routes each box handles. */
export function routeCounts(boxes: PlacedBox[], { routes }: System): Map<string, number> {
  const boxOf = boxFinder(boxes);
  const byBox = Map.groupBy(routes, (route) => boxOf(route.handler ?? route) ?? "");
  return new Map([...byBox].map(([id, { length }]) => [id, length]));
}

/** Stores before outside APIs, and named products before bare hosts. Those that do not fit share the last shape. */
function inShapes(services: Service[], room: number): Service[][] {
  const rank = ({ kind, name }: Service): number => name.includes(".") ? 2 : isStore(kind) ? 0 : 1;
  const sorted = services.toSorted((a, b) => rank(a) - rank(b) || b.uses.length - a.uses.length);
  const named = sorted.filter((service) => rank(service) < 2).length;
  const own = Math.min(named, sorted.length > room ? room - 1 : room);
  return [...sorted.slice(0, own).map((service) => [service]), sorted.slice(own)].filter(({ length }) => length > 0);
}

/** The row of services below the boxes, and the calls from the boxes to them. */
export function servicesBelow(
  boxes: PlacedBox[],
  system: System,
  size: Size,
  top: number,
): { services: PlacedService[]; calls: Unrouted[] } {
  const boxOf = boxFinder(boxes);
  const used = system.services.filter(({ kind, uses }) => isStore(kind) || uses.some(({ file }) => !isTooling(file)));
  const shapes = inShapes(used, Math.max(2, Math.floor(size.width / SERVICE_PITCH))).map((some) => {
    const [{ name, kind }] = some;
    const isOutside = some.every(({ kind }) => !isStore(kind));
    return {
      id: `//service/${name}`,
      names: some.map(({ name }) => name),
      label: some.length === 1 ? name : count(some.length, isOutside ? "API" : "other"),
      kind: some.length > 1 && isOutside ? "api" : kind,
      uses: some.flatMap(({ uses }) => uses),
    };
  });
  const calls = tally("calls", shapes.flatMap(({ id, uses }) => uses.map((use) => [boxOf(use), id])));
  const users = (id: string): PlacedBox[] =>
    boxes.filter((box) => calls.some(({ from, to, drawn }) => drawn && from === box.id && to === id));
  const row = Math.max(...boxes.map(({ row }) => row)) + 1;
  const services = placeServices(shapes.map(({ uses: _, ...shape }) => shape), users, size, row, top);
  return { services, calls };
}
