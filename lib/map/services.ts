import {
  isStore,
  type Place as Line,
  placeText,
  type Service,
  SERVICE_KIND_NAMES,
  type System,
} from "../protocol/system.ts";
import { count } from "../text/words.ts";
import { boxFinder, tally, type Unrouted } from "./connections.ts";
import { placeServices, SERVICE_PITCH } from "./placement.ts";
import { isTooling } from "./sides.ts";
import { isLeftovers } from "./split.ts";
import type { Place, PlacedBox, PlacedService, Size } from "./types.ts";

/** Two databases are alternatives if they have this share of their calls in common. */
const ALIKE = 0.8;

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

/**
 * Stores come first, then the APIs that the server calls, then the others. Bare hosts, and whatever else does not fit,
 * share the last shape.
 */
function shapesOf(services: Service[], room: number, isOnServer: (use: Line) => boolean): Shape[] {
  const isHost = ({ label }: Shape): boolean => label.includes(".");
  const rank = (shape: Shape): number =>
    isHost(shape) ? 3 : isStore(shape.kind) ? 0 : shape.uses.some(isOnServer) ? 1 : 2;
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
  const clients = new Set(boxes.filter(({ tier }) => tier === "client").map(({ id }) => id));
  const isMinor = (id: string): boolean => isLeftovers(id) || clients.has(id);
  const room = Math.max(2, Math.floor(size.width / SERVICE_PITCH));
  const shapes = shapesOf(used, room, (use) => !clients.has(boxOf(use) ?? ""))
    .map((shape) => ({ ...shape, id: `//service/${shape.names[0]}` }));
  // Migrations make many calls, and tell nothing of which part of the product uses a store.
  const telling = (uses: Line[]): Line[] =>
    uses.every(({ file }) => isTooling(file)) ? uses : uses.filter(({ file }) => !isTooling(file));
  const calls = tally("calls", shapes.flatMap(({ id, uses }) => telling(uses).map((use) => [boxOf(use), id])), isMinor);
  const users = (id: string): PlacedBox[] =>
    boxes.filter((box) => calls.some(({ from, to, drawn }) => drawn && from === box.id && to === id));
  const row = Math.max(...boxes.map(({ row }) => row)) + 1;
  const services = placeServices(shapes.map(({ uses: _, ...shape }) => shape), users, size, row, top);
  return { services, calls };
}
