import type { ElementDefinition } from "cytoscape";
import type { PlacedBox, Point, RoutedLink, Scene } from "../../lib/map/types.ts";

/** Cytoscape wants a curve's control points along and across the line between the centres of its boxes. */
function curveData({ route }: RoutedLink, from: Point, to: Point): object {
  const [start, end] = [route[0], route[route.length - 1]];
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const controls = route.slice(1, -1).map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  const offset = (point: Point, box: Point): string =>
    `${(point.x - box.x).toFixed(1)}px ${(point.y - box.y).toFixed(1)}px`;
  return {
    start: offset(start, from),
    end: offset(end, to),
    weights: controls.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    distances: controls.map(({ x, y }) => (y * dx - x * dy) / length),
  };
}

function boxElement({ id, label, kind, frame, x, y, width, height }: PlacedBox): ElementDefinition {
  return { data: { id, label, kind, parent: frame, width, height, textWidth: width - 12 }, position: { x, y } };
}

export function elementsOf({ boxes, frames, links }: Scene): ElementDefinition[] {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const heaviest = Math.max(30, ...links.map(({ weight }) => weight));
  return [
    ...frames.map(({ id, label, frame }) => ({ data: { id, label, parent: frame } })),
    ...boxes.map(boxElement),
    ...links.flatMap((link) => {
      const { id, from: source, to: target, weight } = link;
      const [from, to] = [byId.get(source), byId.get(target)];
      const thickness = 1.2 + 2.8 * Math.sqrt((weight - 1) / heaviest);
      return from && to ? [{ data: { id, source, target, weight, thickness, ...curveData(link, from, to) } }] : [];
    }),
  ];
}
