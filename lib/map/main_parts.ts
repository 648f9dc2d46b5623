import type { GraphIndex } from "../protocol/graph_index.ts";
import { ROOT } from "../protocol/paths.ts";
import { buildScene } from "./scene.ts";
import type { Scene } from "./types.ts";

/** The picture of a folder with room for every layer, for readers that have no screen. */
export function outlineScene(index: GraphIndex, root: string): Scene {
  return buildScene(index, { root, open: [], shown: [] }, { width: 10_000, height: 10_000 });
}

/** The files and folders on the first screen, users before what they use. A group stands for the folder it is in. */
export function mainParts(index: GraphIndex): string[] {
  const { boxes } = outlineScene(index, ROOT);
  const allLines = boxes.reduce((sum, { lines }) => sum + lines, 0);
  const worthANote = boxes.filter(({ kind, lines }) => kind === "folder" || lines > allLines / 20);
  return [...new Set(worthANote.map(({ path }) => path))];
}
