import { ancestorsOf, nameOf, ROOT } from "../protocol/paths.ts";
import type { Edge } from "../protocol/graph.ts";
import { boxFor, labelOf } from "./boxes.ts";
import { type Budget, cut, type Piece } from "./cut.ts";
import { isMeaningful, linksBetween } from "./links.ts";
import { boxesPerRow, roomAboveServices, rowsThatFit, TIER_GAP } from "./placement.ts";
import { arrangeRows, arrangeTier } from "./rows.ts";
import { folderOf, isTheRest, mainEntries, resolvePart } from "./split.ts";
import type { TierPiece } from "./tier_boxes.ts";
import { tieredPieces } from "./tiers.ts";
import { type Part, subjectOf, type Tree } from "./tree.ts";
import type { Box, Crumb, Frame, SceneRequest, Size } from "./types.ts";

const FIRST_SCREEN: Budget = { least: 7, target: 15, most: 18 };
const INNER_LEVEL: Budget = { least: 6, target: 18, most: 22 };
const IN_PLACE: Budget = { least: 2, target: 10, most: 12 };
const OUTSIDE_PER_SIDE = 4;
const MOST_CONTENTS = 5;

/** A scene's boxes in their rows, before they have places. */
export interface Arrangement {
  rows: Box[][];
  frames: Frame[];
  trail: Crumb[];
  moreOutside: number;
}

/** The innermost folder of a merged chain, which labels are relative to. */
function baseOf(part: Part): string {
  return part.kind === "folder" ? part.paths[0] : part.kind === "group" ? part.path : ROOT;
}

export function budgetFor(tree: Tree, part: Part): Budget {
  return part === tree.root ? FIRST_SCREEN : INNER_LEVEL;
}

function foldersAbove(tree: Tree, { path }: Part): Part[] {
  return [...new Set([path, ...ancestorsOf(path)].flatMap((at) => tree.parts.get(at) ?? []))].reverse();
}

/** A merged chain is spelled out, so that the trail reads as the path. */
function crumbLabel(part: Part): string {
  const { id, kind, name, path, paths } = part;
  if (kind === "folder") return path.slice(paths[paths.length - 1].lastIndexOf("/") + 1);
  return isTheRest(id) ? labelOf(part, ROOT) : name ?? nameOf(path);
}

export function trailTo(tree: Tree, chain: Part[]): Crumb[] {
  const parts = [...foldersAbove(tree, chain[0]), ...chain.slice(1)].filter((part) => part !== tree.root);
  return parts.map((part) => ({ id: part.id, label: crumbLabel(part), subject: subjectOf(part) }));
}

/** The siblings of the view, and of each folder above it, that it imports or is imported by. */
function outsideNeighbours(
  tree: Tree,
  view: Part,
  edges: Edge[],
  perSide: number,
): { above: Box[]; below: Box[]; more: number } {
  if (view.isMixed) return { above: [], below: [], more: 0 };
  const ancestors = foldersAbove(tree, view);
  const inside = new Set([...ancestors, view, ...view.children]);
  const candidates = ancestors.flatMap((parent) =>
    parent.children.filter((part) => !inside.has(part)).map((part) => ({ part, parent }))
  );
  const whole = (part: Part): Pick<Box, "id" | "modules"> => ({
    id: part.id,
    modules: part.modules.map(({ id }) => id),
  });
  const pieces = new Map(candidates.map((piece) => [piece.part.id, piece]));
  const sides: Record<"above" | "below", Box[]> = { above: [], below: [] };
  const seen = new Set<string>();
  for (const { from, to } of linksBetween([whole(view), ...candidates.map(({ part }) => whole(part))], edges)) {
    const piece = from === view.id ? pieces.get(to) : to === view.id ? pieces.get(from) : undefined;
    if (!piece || seen.has(piece.part.id)) continue;
    seen.add(piece.part.id);
    const side = sides[from === view.id ? "below" : "above"];
    if (side.length < perSide) side.push(boxFor(piece, ROOT, { outside: true }));
  }
  return { ...sides, more: seen.size - sides.above.length - sides.below.length };
}

/** One folder as the view, with some of its boxes open in place, between its outside neighbours. */
export function arrangeFolder(tree: Tree, edges: Edge[], request: SceneRequest, size: Size): Arrangement {
  const isNearTop = resolvePart(tree, request.root, []).at(-1) === tree.root || request.root !== folderOf(request.root);
  const tiered = isNearTop ? tieredPieces(tree) : undefined;
  const chain = resolvePart(tree, request.root, tiered?.map(({ part }) => part) ?? []);
  const view = chain[chain.length - 1];
  const perRow = boxesPerRow(size);
  const { above, below, more } = outsideNeighbours(tree, view, edges, Math.min(perRow, OUTSIDE_PER_SIDE));
  const outsideRows = [above, below].filter(({ length }) => length > 0).length;
  const frames: Frame[] = [];

  function rowsOf(
    parent: Part,
    parts: (Piece & Pick<Box, "isApi">)[],
    mostRows: number,
    fields: Pick<Box, "frame" | "tier">,
  ): Box[][] {
    const { frame, tier } = fields;
    const pieces = new Map(parts.map((piece) => {
      const { part, isApi } = piece;
      const contents = tier || isTheRest(part.id) ? mainEntries(part, MOST_CONTENTS) : undefined;
      return [part.id, { part, box: boxFor(piece, baseOf(parent), { ...fields, isApi, contents }) }];
    }));
    const links = linksBetween([...pieces.values()].map(({ box }) => box), edges).filter(isMeaningful);
    const isOpen = ({ part }: { part: Part }): boolean => part.kind !== "file" && request.open.includes(part.id);
    const spared = [...pieces.values()].filter(isOpen).length * 3;
    const room = Math.max(mostRows - spared, Math.min(mostRows, 4));
    const rows = tier && !frame
      ? arrangeTier([...pieces.keys()], links, perRow, room, parts.find(({ isApi }) => isApi)?.part.id)
      : arrangeRows([...pieces.keys()], links, perRow, room);
    return rows.flatMap((ids) => {
      const row = ids.flatMap((id) => pieces.get(id) ?? []);
      // An open box takes whole rows, so that its frame encloses nothing else.
      const opened = row.filter(isOpen).flatMap(({ part }) => {
        frames.push({ id: part.id, label: labelOf(part, baseOf(parent)), subject: subjectOf(part), frame });
        return rowsOf(part, cut(part, IN_PLACE), 3, { ...fields, frame: part.id });
      });
      return [row.filter((piece) => !isOpen(piece)).map(({ box }) => box), ...opened];
    });
  }

  /** Few rows read better than one for each layer. The clients get those that the server can spare. */
  function tierRows(pieces: TierPiece[]): Box[][] {
    const room = rowsThatFit({ ...size, height: roomAboveServices(size).height - TIER_GAP });
    const { client = [], server = [] } = Object.groupBy(pieces, ({ tier }) => tier);
    const wanted = Math.max(3, Math.ceil(server.length / 2.5));
    const servers = rowsOf(view, server, Math.min(wanted, room - Math.ceil(client.length / perRow)), {
      tier: "server",
    });
    return [...rowsOf(view, client, Math.min(2, room - servers.length), { tier: "client" }), ...servers];
  }

  const rows = tiered && view === tree.root ? tierRows(tiered) : [
    above,
    ...rowsOf(view, cut(view, budgetFor(tree, view)), rowsThatFit(size, outsideRows), {}),
    below,
  ];
  return { rows: rows.filter(({ length }) => length > 0), frames, trail: trailTo(tree, chain), moreOutside: more };
}
