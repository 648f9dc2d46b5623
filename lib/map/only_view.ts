import { isWithin, parentOf, ROOT } from "../protocol/paths.ts";
import { boxFor } from "./boxes.ts";
import type { Arrangement } from "./folder_view.ts";
import { boxesPerRow, rowsThatFit } from "./placement.ts";
import { wrap } from "./rows.ts";
import { nearestPart, type Tree } from "./tree.ts";
import type { Size } from "./types.ts";

/** Some files and folders alone, from top to bottom in the order given. */
export function arrangeOnly(tree: Tree, paths: string[], size: Size): Arrangement {
  const parts = [...new Set(paths.flatMap((path) => tree.parts.get(path) ?? []))];
  const boxes = parts.map((part) => {
    // A module is in one box, so a folder gives up those that are shown apart from it.
    const inner = parts.filter((other) => other !== part && isWithin(other.path, part.path));
    const modules = part.modules.map(({ id }) => id).filter((id) => !inner.some(({ path }) => isWithin(id, path)));
    return boxFor({ part, parent: nearestPart(tree, parentOf(part.path)) }, ROOT, { modules });
  });
  const perRow = Math.min(boxesPerRow(size), Math.ceil(boxes.length / rowsThatFit(size)));
  return { rows: wrap(boxes, perRow), frames: [], trail: [], moreOutside: 0 };
}
