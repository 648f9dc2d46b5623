import type { ElementDefinition } from "cytoscape";
import { isLabelled } from "../../lib/map/connections.ts";
import type { Place, Point } from "../../lib/map/types.ts";
import { isStore } from "../../lib/protocol/system.ts";
import { clip } from "../../lib/text/words.ts";
import { captionOf, connectionText } from "./captions.ts";
import type { Picture } from "./picture.ts";

/** Cytoscape wants a route's corners along and across the line between the centres of its boxes. */
function routeData(route: Point[], from: Point, to: Point): object {
  const [start, end] = [route[0], route[route.length - 1]];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const corners = route.slice(1, -1).map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  const offset = (point: Point, box: Point): string =>
    `${(point.x - box.x).toFixed(1)}px ${(point.y - box.y).toFixed(1)}px`;
  return {
    start: offset(start, from),
    end: offset(end, to),
    ...corners.length > 0 && {
      weights: corners.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
      distances: corners.map(({ x, y }) => (y * dx - x * dy) / length),
    },
  };
}

/** A picture as Cytoscape's elements. A link that is not seen is not among them. */
export function elementsOf(picture: Picture): ElementDefinition[] {
  const { scene, labels, marks, colouring, highlights: { selected, lit, near }, under, cursor, arrows, showsArrows } =
    picture;
  const byId = new Map<string, Place>([...scene.boxes, ...scene.services].map((one) => [one.id, one]));
  const heaviest = Math.max(30, ...scene.links.map(({ weight }) => weight));

  function element(
    data: { id: string } & Record<string, unknown>,
    flags: Record<string, unknown>,
    position?: Point,
  ): ElementDefinition {
    const { id } = data;
    const all = {
      ...flags,
      selected: selected.has(id),
      lit: lit.has(id),
      dim: near?.has(id) === false,
      cursor: id === cursor,
    };
    return { data, position, classes: Object.entries(all).filter(([, on]) => on).map(([name]) => name) };
  }

  const frames = scene.frames.map(({ id, label, frame }) => element({ id, label, parent: frame }, { frame: true }));
  const boxes = scene.boxes.map((box) => {
    const { id, label, kind, frame, x, y, width, height, outside } = box;
    const value = colouring?.values.get(id);
    const heat = colouring && value !== undefined &&
      { heat: (value - colouring.least) / (colouring.most - colouring.least || 1) };
    const summarised = captionOf(box, picture).length > 1 && !outside;
    return element(
      { id, label, kind, parent: frame, width, height, fittedLabel: labels.get(id), ...heat },
      { box: true, stack: kind !== "file" && !outside, outside, heated: heat, summarised },
      { x, y },
    );
  });
  function line(
    { id, from: source, to: target, route }: { id: string; from: string; to: string; route: Point[] },
    data: object,
    flags: Record<string, unknown>,
  ): ElementDefinition[] {
    const [from, to] = [byId.get(source), byId.get(target)];
    return from && to ? [element({ id, source, target, ...routeData(route, from, to), ...data }, flags)] : [];
  }
  const isPointedAt = (id: string): boolean => id === under || selected.has(id);

  const links = scene.links.filter(({ id, drawn }) => drawn || marks.links.has(id) || lit.has(id)).flatMap((link) => {
    const { id, weight, closesCycle } = link;
    const mark = marks.links.get(id);
    const thickness = Number((1.2 + 2.8 * Math.sqrt((weight - 1) / heaviest)).toFixed(1));
    return line(link, { weight, thickness }, { cycle: closesCycle, counted: isPointedAt(id), [mark ?? ""]: mark });
  });
  const services = scene.services.map(({ id, label, kind, x, y, width, height }) => {
    const data = { id, label, kind, width, height, fittedLabel: labels.get(id) };
    return element(data, { service: true, store: isStore(kind) }, { x, y });
  });
  const connections = scene.connections.filter(({ id, drawn }) => drawn || lit.has(id)).flatMap((connection) => {
    const { id, kind, weight, labelAt } = connection;
    const thickness = kind === "requests" ? Math.min(4, 1.8 + weight / 30) : Math.min(2.6, 1.5 + weight / 80);
    const label = connectionText(connection);
    const labelled = isPointedAt(id) || isLabelled(connection);
    return line(connection, { weight, thickness, label, labelAt }, { connection: true, labelled });
  });
  const drawnByClaude = (showsArrows ? arrows : []).flatMap((arrow) =>
    line(arrow, { thickness: 1.8, label: clip(`Claude: ${arrow.label}`, 36) }, { claude: true })
  );
  return [
    ...frames,
    ...boxes,
    ...services,
    ...links,
    ...connections,
    ...drawnByClaude,
    ...marks.removed.map((link) => element({ ...link, thickness: 1.5 }, { removed: true })),
  ];
}
