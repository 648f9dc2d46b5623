import { align } from "./alignment.ts";
import { placeLabels } from "./line_labels.ts";
import { linkId } from "./links.ts";
import { boxesPerRow, stack } from "./placement.ts";
import { routeLinks } from "./routing.ts";
import { arrangeRows } from "./rows.ts";
import type { Place, Point } from "./types.ts";

/** Lays out a panel's diagram as the map is laid out, with slim boxes. Each arrow gets a route, and a place for its label. */
export function layOutDiagram(
  arrows: { from: string; to: string }[],
  width: number,
): { places: Place[]; routes: Point[][]; labels: Point[] } {
  const size = { width, height: 10_000 };
  const links = arrows.filter(({ from, to }) => from !== to).map(({ from, to }) => ({
    id: linkId(from, to),
    from,
    to,
    weight: 1,
  }));
  const ids = [...new Set(arrows.flatMap(({ from, to }) => [from, to]))];
  const rows = arrangeRows(ids, links, boxesPerRow(size), Infinity).map((row) =>
    row.map((id) => ({ id, outside: true }))
  );
  const placed = stack(rows, size, () => []);
  align(placed, links, size);
  const places = placed.flat();
  const routed = routeLinks(arrows.map(({ from, to }) => ({ from, to, drawn: true })), places, width);
  const routes = routed.map(({ route }) => route);
  return { places, routes, labels: placeLabels(routes, places, routes) };
}
