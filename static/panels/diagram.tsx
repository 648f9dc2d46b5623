import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { layOutDiagram } from "../../lib/map/diagram.ts";
import { CORNER_RADIUS, type Point } from "../../lib/map/types.ts";
import { useWidth } from "../ui/use_width.ts";
import { ArrowLine, type DiagramProps, Drawing, End } from "./arrows.tsx";

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** A route with rounded corners, as the map draws it. */
function pathOf(route: Point[]): string {
  const corners = route.slice(1, -1).map((corner, at) => {
    const neighbours = [route[at], route[at + 2]];
    const radius = Math.min(CORNER_RADIUS, ...neighbours.map((point) => distance(corner, point) / 2));
    const [before, after] = neighbours.map(({ x, y }) =>
      `${corner.x + Math.sign(x - corner.x) * radius} ${corner.y + Math.sign(y - corner.y) * radius}`
    );
    return `L${before}Q${corner.x} ${corner.y} ${after}`;
  });
  const [start, end] = [route[0], route[route.length - 1]];
  return `M${start.x} ${start.y}${corners.join("")}L${end.x} ${end.y}`;
}

export function Diagram({ arrows, states }: DiagramProps): JSX.Element {
  const [element, width] = useWidth();
  const { places, routes, labels } = useMemo(() => layOutDiagram(arrows, width - 8), [arrows, width]);
  const points = [
    ...routes.flat(),
    ...places.flatMap(({ x, y, width, height }) =>
      [-0.5, 0.5].map((side) => ({ x: x + side * width, y: y + side * height }))
    ),
  ];
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - 2, Math.min(...ys) - 2];
  return (
    <div ref={element}>
      <Drawing arrows={arrows} states={states} box={[left, top, Math.max(...xs) + 2 - left, Math.max(...ys) + 2 - top]}>
        {arrows.map((arrow, at) => (
          <ArrowLine
            key={at}
            arrow={arrow}
            states={states}
            path={pathOf(routes[at])}
            label={{ x: labels[at].x, y: labels[at].y + 4, room: 160 }}
          />
        ))}
        {places.map(({ id, x, y, width }) => <End key={id} name={id} x={x} y={y} width={width} />)}
      </Drawing>
    </div>
  );
}
