import { isWithin, parentOf, ROOT } from "../protocol/paths.ts";
import type { Edge } from "../protocol/graph.ts";
import { boxFor } from "./boxes.ts";
import type { Arrangement } from "./folder_view.ts";
import { linksBetween } from "./links.ts";
import { boxesPerRow, rowsThatFit } from "./placement.ts";
import { arrangeRows } from "./rows.ts";
import { nearestPart, type Tree } from "./tree.ts";
import type { Box, Size } from "./types.ts";

/** Some files and folders with nothing else, for those that no view of a folder shows side by side. */
export function arrangeOnly(tree: Tree, edges: Edge[], paths: string[], size: Size): Arrangement {
  const parts = [...new Set(paths.flatMap((path) => tree.parts.get(path) ?? []))];
  const boxes = new Map(parts.map((part): [string, Box] => {
    // A module is in one box, so a folder gives up those that are shown apart from it.
    const inner = parts.filter((other) => other !== part && isWithin(other.path, part.path));
    const modules = part.modules.map(({ id }) => id).filter((id) => !inner.some(({ path }) => isWithin(id, path)));
    return [part.id, boxFor({ part, parent: nearestPart(tree, parentOf(part.path)) }, ROOT, { modules })];
  }));
  const rows = arrangeRows(
    [...boxes.keys()],
    linksBetween([...boxes.values()], edges),
    boxesPerRow(size),
    rowsThatFit(size),
  );
  return { rows: rows.map((ids) => ids.flatMap((id) => boxes.get(id) ?? [])), frames: [], trail: [], moreOutside: 0 };
}
