import type { GraphIndex } from "../protocol/graph_index.ts";
import { membership, nameIn } from "../protocol/groups.ts";
import { isWithin, ROOT } from "../protocol/paths.ts";
import { boxFor } from "./boxes.ts";
import { cut, type Piece } from "./cut.ts";
import { type Arrangement, trailTo } from "./folder_view.ts";
import { boxesPerRow } from "./placement.ts";
import { wrap } from "./rows.ts";
import { patternOf } from "./split.ts";
import { buildTree, type Part, type Tree } from "./tree.ts";
import type { Box, Size } from "./types.ts";
import type { Visible } from "./visible.ts";

/** A folder of which only some files are neighbours is a group of those. It can be on both sides, with other files. */
function neighbourBox(tree: Tree, piece: Piece, side: string): Box {
  const { id, kind, path, modules } = piece.part;
  const whole = kind === "group" ? undefined : tree.parts.get(path);
  if (whole?.modules.length === modules.length) return boxFor(piece, ROOT, { id: whole.id, paths: [path] });
  const paths = modules.map(({ id }) => id);
  const subject = patternOf({ folder: path, only: paths.map((file) => nameIn(path, file)) });
  return boxFor(piece, ROOT, { id: `${id}//${side}`, kind: "group", paths, subject });
}

/**
 * One file or folder with its importers above and its imports below. A long side is folded by folder. Only the
 * neighbours in `group` are shown.
 */
export function arrangeFocus(
  index: GraphIndex,
  tree: Tree,
  { modules, edges }: Visible,
  centre: Part,
  group: string,
  size: Size,
): Arrangement {
  const isInside = (id: string): boolean => isWithin(id, centre.path);
  const isWanted = membership(index, group);
  const used = new Set(
    edges.filter(({ from, to }) => isInside(from) && !isInside(to) && isWanted(to)).map(({ to }) => to),
  );
  const users = new Set(
    edges.filter(({ from, to }) => isInside(to) && !isInside(from) && !used.has(from) && isWanted(from))
      .map(({ from }) => from),
  );
  const perRow = boxesPerRow(size);
  const room = Math.max(6, Math.min(10, perRow * 2));

  function side(ids: Set<string>, name: string): Box[][] {
    if (ids.size === 0) return [];
    const { root } = buildTree({ modules: modules.filter(({ id }) => ids.has(id)), edges }, index.graph);
    const boxes = cut(root, { least: room, target: room, most: room }).map((piece) => neighbourBox(tree, piece, name));
    return wrap(boxes, perRow);
  }

  return {
    rows: [...side(users, "users"), [boxFor({ part: centre, parent: centre }, ROOT)], ...side(used, "used")],
    frames: [],
    trail: trailTo(tree, [centre]).slice(0, -1),
    moreOutside: 0,
  };
}
