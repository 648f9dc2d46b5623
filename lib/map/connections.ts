import { ancestorsOf } from "../protocol/paths.ts";
import {
  isStore,
  type Place as Line,
  placeText,
  type Service,
  SERVICE_KIND_NAMES,
  type System,
} from "../protocol/system.ts";
import { count } from "../text/words.ts";
import { linkId } from "./links.ts";
import { placeServices, SERVICE_PITCH } from "./placement.ts";
import { isTooling } from "./sides.ts";
import { isLeftovers } from "./split.ts";
import type { Box, Connection, Place, PlacedBox, PlacedService, Size } from "./types.ts";

/** A connection is always drawn if it has this share of the heaviest to the same place. */
const NOTABLE_SHARE: Record<Connection["kind"], number> = { requests: 0.15, calls: 0.5 };
/** Fewer than this are drawn only as the heaviest. */
const FEW = 4;
/** Requests with less than this share of the heaviest anywhere are left for hovering. */
const SLIGHT_SHARE = 0.05;
/** Two databases are alternatives if they have this share of their calls in common. */
const ALIKE = 0.8;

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
function tally(kind: Connection["kind"], pairs: (string | undefined)[][], isMinor = isLeftovers): Unrouted[] {
  const found = new Map<string, Unrouted>();
  for (const [from, to] of pairs) {
    if (!from || !to || from === to) continue;
    const id = `${linkId(from, to)}///${kind}`;
    found.getOrInsertComputed(id, () => ({ id, kind, from, to, weight: 0, drawn: false })).weight++;
  }
  // Among a few calls, where they come from matters more than how many they are.
  const all = [...found.values()].sort((a, b) =>
    Math.max(b.weight, FEW) - Math.max(a.weight, FEW) || Number(isMinor(a.from)) - Number(isMinor(b.from)) ||
    b.weight - a.weight || (a.id < b.id ? -1 : 1)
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

type Shape = Omit<PlacedService, keyof Place> & Pick<Service, "uses">;

/** Databases that the same lines call, as through an ORM, are a choice of one, and share a shape. */
function ownShapes(services: Service[]): Shape[] {
  const lines = new Map(services.map((service) => [service, new Set(service.uses.map(placeText))]));
  function isAlternative(a: Service, b: Service): boolean {
    const shared = a.uses.filter((use) => lines.get(b)?.has(placeText(use))).length;
    return a.kind === "database" && b.kind === "database" && shared > Math.max(a.uses.length, b.uses.length) * ALIKE;
  }
  const alike = Map.groupBy(services, (service) => services.find((other) => isAlternative(service, other)) ?? service);
  return [...alike.values()].map((some) => {
    const [{ name, kind, uses }, ...others] = some.toSorted((a, b) => b.declared.length - a.declared.length);
    const names = others.map(({ name }) => name);
    const caption = others.length > 0 ? `or ${names.join(", ")}` : SERVICE_KIND_NAMES[kind];
    return { label: name, caption, names: [name, ...names], kind, uses };
  });
}

function sharedShape(shapes: Shape[]): Shape {
  const names = shapes.flatMap(({ names }) => names);
  const store = shapes.find(({ kind }) => isStore(kind));
  const label = count(names.length, store ? "other" : "API");
  return {
    label,
    caption: names.join(", "),
    names,
    kind: store?.kind ?? "api",
    uses: shapes.flatMap(({ uses }) => uses),
  };
}

/** Stores come before outside APIs. Bare hosts, and whatever else does not fit, share the last shape. */
function shapesOf(services: Service[], room: number): Shape[] {
  const isHost = ({ label }: Shape): boolean => label.includes(".");
  const rank = (shape: Shape): number => isHost(shape) ? 2 : isStore(shape.kind) ? 0 : 1;
  const sorted = ownShapes(services).sort((a, b) => rank(a) - rank(b) || b.uses.length - a.uses.length);
  const own = Math.min(sorted.filter((shape) => !isHost(shape)).length, sorted.length > room ? room - 1 : room);
  return sorted.length > own + 1 ? [...sorted.slice(0, own), sharedShape(sorted.slice(own))] : sorted;
}

/** The row of services below the boxes, and the calls from the boxes to them. */
export function servicesBelow(
  boxes: PlacedBox[],
  system: System,
  size: Size,
  top: number,
): { services: PlacedService[]; calls: Unrouted[] } {
  const boxOf = boxFinder(boxes);
  const isInProduct = (use: Line): boolean => !isTooling(use.file) || !isLeftovers(boxOf(use) ?? "");
  const used = system.services.filter(({ kind, uses }) => isStore(kind) || uses.some(isInProduct));
  const shapes = shapesOf(used, Math.max(2, Math.floor(size.width / SERVICE_PITCH)))
    .map((shape) => ({ ...shape, id: `//service/${shape.names[0]}` }));
  const isMinor = (id: string): boolean =>
    isLeftovers(id) || boxes.some((box) => box.id === id && box.tier === "client");
  const calls = tally("calls", shapes.flatMap(({ id, uses }) => uses.map((use) => [boxOf(use), id])), isMinor);
  const users = (id: string): PlacedBox[] =>
    boxes.filter((box) => calls.some(({ from, to, drawn }) => drawn && from === box.id && to === id));
  const row = Math.max(...boxes.map(({ row }) => row)) + 1;
  const services = placeServices(shapes.map(({ uses: _, ...shape }) => shape), users, size, row, top);
  return { services, calls };
}
