import type { GraphIndex } from "../protocol/graph_index.ts";
import { ROOT } from "../protocol/paths.ts";
import { emphasise } from "./backbone.ts";
import { distinguish } from "./boxes.ts";
import { arrangeFocus } from "./focus_view.ts";
import { arrangeFolder, type Arrangement } from "./folder_view.ts";
import { linksBetween } from "./links.ts";
import { arrangeOnly } from "./only_view.ts";
import { align, stack } from "./placement.ts";
import { Router } from "./routing.ts";
import { folderOf } from "./split.ts";
import { buildTree, nearestPart } from "./tree.ts";
import type { Box, BoxLink, PlacedBox, Scene, SceneRequest, Size } from "./types.ts";
import { visiblePart } from "./visible.ts";

/** The places of the last scene, if it has the same boxes and no new link would go sideways or up. */
function keptPlaces(boxes: Box[], links: BoxLink[], last: Scene): PlacedBox[] | undefined {
  const places = new Map(last.boxes.map(({ id, x, y, row, width, height }) => [id, { x, y, row, width, height }]));
  const known = new Set(last.links.map(({ id }) => id));
  const kept = boxes.flatMap((box) => {
    const place = places.get(box.id);
    return place ? [{ ...box, ...place }] : [];
  });
  const fits = ({ id, from, to }: BoxLink): boolean =>
    known.has(id) || (places.get(from)?.row ?? 0) < (places.get(to)?.row ?? 0);
  return kept.length === boxes.length && kept.length === places.size && links.every(fits) ? kept : undefined;
}

function place({ rows, frames }: Arrangement, links: BoxLink[], size: Size, last?: Scene): PlacedBox[] {
  const framesAround = ({ frame }: { frame?: string }): string[] =>
    frame ? [frame, ...framesAround(frames.find(({ id }) => id === frame) ?? {})] : [];
  const placed = stack(rows, size, framesAround);
  align(placed, [...emphasise(placed.flat(), links).drawn], size, new Map(last?.boxes.map(({ id, x }) => [id, x])));
  return placed.flat();
}

/**
 * Folds the graph into a picture that fits `size`. The same input always gives the same picture. With `last`, the
 * picture of the same request before the graph changed, boxes move as little as they can.
 */
export function buildScene(index: GraphIndex, request: SceneRequest, size: Size, last?: Scene): Scene {
  const { only, focus, focusGroups = [] } = request;
  const visible = visiblePart(index, request.shown, focus ?? folderOf(request.root));
  const tree = buildTree(visible, index.graph.workspace);
  const focused = focus && focus !== ROOT ? nearestPart(tree, focus) : undefined;
  const centre = focused?.id;
  const arrangement = focused
    ? arrangeFocus(index, tree, visible, focused, focusGroups.at(-1) ?? ROOT, size)
    : only?.some((path) => tree.parts.has(path))
    ? arrangeOnly(tree, only, size)
    : arrangeFolder(tree, visible.edges, request, size);
  const unplaced = arrangement.rows.flat();
  distinguish(unplaced);
  const outside = new Set(unplaced.filter(({ outside }) => outside).map(({ id }) => id));
  const links = linksBetween(unplaced, visible.edges)
    .filter(({ from, to }) => centre ? from === centre || to === centre : !outside.has(from) || !outside.has(to));
  const boxes = (last && keptPlaces(unplaced, links, last)) ?? place(arrangement, links, size, last);

  const { drawn, closesCycle } = emphasise(boxes, links);
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const router = new Router(boxes, size.width);
  // The drawn links go first, and get the middle of each gap.
  const routed = [...new Set([...drawn, ...links])].flatMap((link) => {
    const [from, to] = [byId.get(link.from), byId.get(link.to)];
    return from && to
      ? [{
        ...link,
        drawn: !!centre || drawn.has(link),
        closesCycle: closesCycle.has(link),
        route: router.route(from, to, drawn.has(link)),
      }]
      : [];
  });
  const { trail, frames, moreOutside } = arrangement;
  return { request, size, trail, frames, moreOutside, boxes, links: routed };
}
