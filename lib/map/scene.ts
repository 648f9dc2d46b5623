import type { GraphIndex } from "../protocol/graph_index.ts";
import { ROOT } from "../protocol/paths.ts";
import type { System } from "../protocol/system.ts";
import { align } from "./alignment.ts";
import { emphasise } from "./backbone.ts";
import { bandsOf, nameStrokes } from "./bands.ts";
import { distinguish } from "./boxes.ts";
import { isLabelled, likelyRequests, requestsBetween, routeCounts } from "./connections.ts";
import { arrangeFocus } from "./focus_view.ts";
import { arrangeFolder, type Arrangement } from "./folder_view.ts";
import { placeLabels } from "./line_labels.ts";
import { linksBetween } from "./links.ts";
import { arrangeOnly } from "./only_view.ts";
import { roomAboveServices, SERVICES_GAP, SERVICES_HEIGHT, stack } from "./placement.ts";
import { drawnRoutes, routeLinks } from "./routing.ts";
import { servicesBelow } from "./services.ts";
import { folderOf } from "./split.ts";
import { buildTree, nearestPart } from "./tree.ts";
import type { Box, BoxLink, PlacedBox, Scene, SceneRequest, Size } from "./types.ts";
import { visiblePart } from "./visible.ts";

const FRAME_PADDING = 14;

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
  const placed = stack(rows, rows[0]?.[0].tier ? roomAboveServices(size) : size, framesAround);
  const boxes = placed.flat();
  const lines = [...emphasise(boxes, links).drawn, ...likelyRequests(boxes)];
  align(placed, lines, size, new Map(last?.boxes.map(({ id, x }) => [id, x])));
  return boxes;
}

/**
 * Folds the graph into a picture that fits `size`. The same input always gives the same picture. With `last`, the
 * picture of the same request before the graph changed, boxes move as little as they can.
 */
export function buildScene(index: GraphIndex, request: SceneRequest, size: Size, last?: Scene): Scene {
  const { only, focus, focusGroups = [] } = request;
  const visible = visiblePart(index, request.shown, focus ?? folderOf(request.root));
  const tree = buildTree(visible, index.graph);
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
  const marked = links.map((link) => ({
    ...link,
    drawn: !!centre || drawn.has(link),
    closesCycle: closesCycle.has(link),
  }));
  const routed = routeLinks(marked, boxes, size.width, nameStrokes(bandsOf({ boxes, services: [], size })));
  const { trail, frames, moreOutside } = arrangement;
  const scene = { request, size, trail, frames, moreOutside, boxes, links: routed, services: [], connections: [] };
  return boxes.some(({ tier }) => tier) ? { ...scene, fullHeight: bottomOf(boxes) + SERVICES_HEIGHT } : scene;
}

function bottomOf(boxes: PlacedBox[]): number {
  return Math.max(...boxes.map(({ y, height, frame }) => y + height / 2 + (frame ? FRAME_PADDING : 0)));
}

/** Adds requests and, on the first screen of a repo that serves something, its services. No box or import moves. */
export function withSystem(scene: Scene, system: System): Scene {
  const { boxes, links, trail, size, request: { focus, only } } = scene;
  if (boxes.length === 0 || focus) return scene;
  const isProduct = system.routes.length > 0 || scene.fullHeight !== undefined;
  const { services = [], calls = [] } = isProduct && trail.length === 0 && !only
    ? servicesBelow(boxes, system, size, bottomOf(boxes) + SERVICES_GAP)
    : {};
  const outside = new Set(boxes.filter(({ outside }) => outside).map(({ id }) => id));
  const requests = requestsBetween(boxes, system).filter(({ from, to }) => !outside.has(from) || !outside.has(to));
  const places = [...boxes, ...services];
  const taken = [...drawnRoutes(links), ...nameStrokes(bandsOf({ boxes, services, size }))];
  const routed = routeLinks([...requests, ...calls], places, size.width, taken);
  // The labels that always show get the best places.
  const labelled = routed.toSorted((a, b) => Number(isLabelled(b)) - Number(isLabelled(a)));
  const labels = placeLabels(labelled.map(({ route }) => route), places, [...taken, ...drawnRoutes(routed)]);
  const connections = routed.map((one) => ({ ...one, labelAt: labels[labelled.indexOf(one)].distance }));
  const counts = routeCounts(boxes, system);
  return { ...scene, boxes: boxes.map((box) => ({ ...box, routes: counts.get(box.id) })), services, connections };
}
