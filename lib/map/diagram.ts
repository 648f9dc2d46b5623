import { linkId } from "./links.ts";
import { align, boxesPerRow, stack } from "./placement.ts";
import { Router } from "./routing.ts";
import { arrangeRows } from "./rows.ts";
import type { Place, Point } from "./types.ts";

/** Lays out a panel's diagram as the map is laid out, with slim boxes. There is one route for each arrow. */
export function layOutDiagram(
  arrows: { from: string; to: string }[],
  width: number,
): { places: Place[]; routes: Point[][] } {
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
  align(placed, links, size, new Map());
  const places = placed.flat();
  const router = new Router(places, width);
  const routes = arrows.map((arrow) => {
    const [from, to] = [arrow.from, arrow.to].map((id) => places.find((place) => place.id === id));
    return from && to ? router.route(from, to) : [];
  });
  return { places, routes };
}
