import type { GraphIndex } from "../protocol/graph_index.ts";
import { ancestorsOf, ROOT } from "../protocol/paths.ts";
import { buildScene } from "./scene.ts";
import type { Scene } from "./types.ts";

/** The picture of a folder with room for every layer, for readers that have no screen. */
export function outlineScene(index: GraphIndex, root: string): Scene {
  return buildScene(index, { root, open: [], shown: [] }, { width: 10_000, height: 10_000 });
}

/** The files and folders on the first screen, users before what they use, and then the folders in its groups. */
export function mainParts(index: GraphIndex): string[] {
  const { boxes } = outlineScene(index, ROOT);
  const allLines = boxes.reduce((sum, { lines }) => sum + lines, 0);
  // A large group stands for the folder that it is in.
  const worthANote = boxes.filter(({ kind, lines }) => kind === "folder" || lines > allLines / 20);
  const opened = new Set(boxes.flatMap(({ kind, path }) => [...kind === "group" ? [path] : [], ...ancestorsOf(path)]));
  const grouped = boxes.filter(({ kind }) => kind === "group").flatMap(({ modules }) => modules)
    .flatMap((id) => ancestorsOf(id).findLast((folder) => !opened.has(folder)) ?? []);
  return [...new Set([...worthANote.map(({ path }) => path), ...grouped])];
}
