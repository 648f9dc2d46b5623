import { isWithin, ROOT } from "../protocol/paths.ts";
import type { WorkspacePackage } from "../protocol/graph.ts";
import { boxFor } from "./boxes.ts";
import { cut } from "./cut.ts";
import { type Arrangement, trailTo } from "./folder_view.ts";
import { boxesPerRow } from "./placement.ts";
import { wrap } from "./rows.ts";
import { buildTree, nearestPart, type Tree } from "./tree.ts";
import type { Box, Size } from "./types.ts";
import type { Visible } from "./visible.ts";

/** One file or folder with its importers above and its imports below. A long side is folded by folder. */
export function arrangeFocus(
  tree: Tree,
  { modules, edges }: Visible,
  workspace: WorkspacePackage[],
  focus: string,
  size: Size,
): Arrangement {
  const centre = nearestPart(tree, focus);
  const isInside = (id: string): boolean => isWithin(id, centre.path);
  const used = new Set(edges.filter(({ from, to }) => isInside(from) && !isInside(to)).map(({ to }) => to));
  const users = new Set(
    edges.filter(({ from, to }) => isInside(to) && !isInside(from) && !used.has(from)).map(({ from }) => from),
  );
  const perRow = boxesPerRow(size);
  const room = Math.max(6, Math.min(10, perRow * 2));

  function side(ids: Set<string>, name: string): Box[][] {
    if (ids.size === 0) return [];
    const { root } = buildTree({ modules: modules.filter(({ id }) => ids.has(id)), edges }, workspace);
    const boxes = cut(root, { least: room, target: room, most: room })
      // A folder can be on both sides, each time as a group of other files of it.
      .map((piece) =>
        boxFor(
          piece,
          ROOT,
          piece.part.kind === "file"
            ? { paths: [piece.part.path] }
            : { id: `${piece.part.id}//${name}`, paths: piece.part.modules.map(({ id }) => id), kind: "group" },
        )
      );
    return wrap(boxes, perRow);
  }

  return {
    rows: [...side(users, "users"), [boxFor({ part: centre, parent: centre }, ROOT)], ...side(used, "used")],
    frames: [],
    trail: trailTo(tree, [centre]).slice(0, -1),
    moreOutside: 0,
  };
}
