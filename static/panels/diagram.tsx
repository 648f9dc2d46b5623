import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { layOutDiagram } from "../../lib/map/diagram.ts";
import type { Point } from "../../lib/map/types.ts";
import { useWidth } from "../ui/use_width.ts";
import { ArrowLine, type DiagramProps, Drawing, End } from "./arrows.tsx";

function midpoint(a: Point, b: Point): Point {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** The same curve that Cytoscape draws through a route on the map. */
function curve([start, ...rest]: Point[]): string {
  const pieces = rest.slice(0, -1).map((control, at) => {
    const end = at === rest.length - 2 ? rest[at + 1] : midpoint(control, rest[at + 1]);
    return `Q${control.x} ${control.y} ${end.x} ${end.y}`;
  });
  return `M${start.x} ${start.y}${pieces.join("")}`;
}

export function Diagram({ arrows, states }: DiagramProps): JSX.Element {
  const [element, width] = useWidth();
  const { places, routes } = useMemo(() => layOutDiagram(arrows, width - 8), [arrows, width]);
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
        {arrows.map((arrow, at) => {
          const route = routes[at];
          // An arrow that goes up is labelled nearer its start, clear of the one that comes down.
          const { x, y } = midpoint(route[1], route[2]);
          const lift = route[0].y > route[route.length - 1].y ? 16 : 4;
          return (
            <ArrowLine
              key={at}
              arrow={arrow}
              states={states}
              path={curve(route)}
              label={{ x, y: y + lift, room: 160 }}
            />
          );
        })}
        {places.map(({ id, x, y, width }) => <End key={id} name={id} x={x} y={y} width={width} />)}
      </Drawing>
    </div>
  );
}
