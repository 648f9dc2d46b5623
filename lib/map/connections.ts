import { ancestorsOf } from "../protocol/paths.ts";
import type { Place as Line, System } from "../protocol/system.ts";
import { linkId } from "./links.ts";
import { isLeftovers } from "./split.ts";
import type { Box, Connection, PlacedBox } from "./types.ts";

/** Beside the heaviest connection to a place, others are drawn if they have this share of it, and this weight. */
const NOTABLE = { requests: { share: 0.15, weight: 4 }, calls: { share: 0.5, weight: 20 } };
const MOST_RIVALS = 4;
/** Up to this weight, where a connection comes from matters more than its weight. */
const FEW = 4;
/** Requests with less than this share of the heaviest anywhere are left for hovering. */
const SLIGHT_SHARE = 0.05;

export type Unrouted = Omit<Connection, "route" | "labelAt">;

/** Whether a connection shows its count without being pointed at. */
export function isLabelled({ drawn, kind }: Unrouted): boolean {
  return drawn && kind === "requests";
}

/** Where requests will probably go once they are known, so that the layout can leave them a short way. */
export function likelyRequests(boxes: Box[]): { from: string; to: string }[] {
  const clients = boxes.filter(({ tier }) => tier === "client");
  return boxes.filter(({ isApi }) => isApi).flatMap((api) => clients.map(({ id }) => ({ from: id, to: api.id })));
}

/** Counts pairs of ends, heaviest first. The light ones into each end are left for hovering. */
export function tally(kind: Connection["kind"], pairs: (string | undefined)[][], isMinor = isLeftovers): Unrouted[] {
  const found = new Map<string, Unrouted>();
  for (const [from, to] of pairs) {
    if (!from || !to || from === to) continue;
    const id = `${linkId(from, to)}///${kind}`;
    found.getOrInsertComputed(id, () => ({ id, kind, from, to, weight: 0, drawn: false })).weight++;
  }
  const all = [...found.values()].sort((a, b) =>
    Math.max(b.weight, FEW) - Math.max(a.weight, FEW) || Number(isMinor(a.from)) - Number(isMinor(b.from)) ||
    b.weight - a.weight || (a.id < b.id ? -1 : 1)
  );
  for (const rivals of Map.groupBy(all, ({ to }) => to).values()) {
    for (const [at, one] of rivals.entries()) {
      const isRival = at < MOST_RIVALS &&
        one.weight >= Math.max(NOTABLE[kind].weight, rivals[0].weight * NOTABLE[kind].share) &&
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
