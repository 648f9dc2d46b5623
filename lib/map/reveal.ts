import type { GraphIndex } from "../protocol/graph_index.ts";
import { isWithin, parentOf, ROOT } from "../protocol/paths.ts";
import { cut } from "./cut.ts";
import { budgetFor } from "./folder_view.ts";
import { buildScene } from "./scene.ts";
import { isLeftovers } from "./split.ts";
import { tieredPieces } from "./tiers.ts";
import { buildTree, nearestPart, type Part } from "./tree.ts";
import type { Layer, SceneRequest } from "./types.ts";
import { isShown, layerOf, visiblePart } from "./visible.ts";

/** The toggles under which every path has something to show. */
function layersShowing(index: GraphIndex, paths: string[], shown: Layer[]): Layer[] {
  const layers = new Set(shown);
  for (const modules of paths.map((path) => index.modulesIn(path))) {
    const first = modules.find(({ kind }) => kind !== "asset") ?? modules[0];
    if (!first || modules.some((module) => isShown(module, [...layers]))) continue;
    layers.add(layerOf(first) ?? "other");
    if (first.kind === "asset") layers.add("other");
  }
  return [...layers];
}

/** The outermost view in which one path has a box of its own, or several are told apart. */
export function viewShowing(index: GraphIndex, paths: string[], present: Layer[]): SceneRequest {
  const shown = layersShowing(index, paths, present);
  const tree = buildTree(visiblePart(index, shown, ROOT), index.graph);
  const targets = paths.map((path) => nearestPart(tree, path));
  const holds = (part: Part, target: Part): boolean =>
    part !== target && (part.kind === "group" ? part.paths : [part.path]).some((path) => isWithin(target.path, path));
  for (let view = tree.root;;) {
    const pieces = (view === tree.root && tieredPieces(tree)) || cut(view, budgetFor(tree, view));
    const inner = pieces.find(({ part }) => part !== view && targets.every((target) => holds(part, target)))?.part;
    // A file in a group of leftovers is shown in focus, because the other leftovers have nothing to do with it.
    if (inner && isLeftovers(inner.id) && targets.length === 1 && targets[0].kind === "file") {
      return { root: view === tree.root ? ROOT : view.id, open: [], focus: targets[0].path, shown };
    }
    if (inner) view = inner;
    else {
      // A folder that this view opens has no box in it, so it becomes the view itself.
      const root = targets.length === 1 && !pieces.some(({ part }) => part === targets[0]) ? targets[0] : view;
      return {
        root: root === tree.root ? ROOT : root.kind === "file" ? parentOf(root.path) : root.id,
        open: [],
        shown,
      };
    }
  }
}

const MOST_SHOWN_ALONE = 30;

/** Like `viewShowing`, but if one of `needed` would have no box of its own there, the paths are shown alone. */
export function viewWithBoxes(index: GraphIndex, paths: string[], needed: string[], present: Layer[]): SceneRequest {
  const request = viewShowing(index, paths, present);
  if (needed.length === 0 || new Set(paths).size > MOST_SHOWN_ALONE) return request;
  const { boxes } = buildScene(index, request, { width: 10_000, height: 10_000 });
  const own = new Set(boxes.filter(({ kind, outside }) => kind !== "group" && !outside).flatMap((box) => box.paths));
  return needed.every((path) => own.has(path)) ? request : { root: ROOT, open: [], shown: request.shown, only: paths };
}
