import { rankOf, split } from "./split.ts";
import type { Part } from "./tree.ts";

/** How many boxes a view aims for. */
export interface Budget {
  /** Folders are opened until there are this many. */
  least: number;
  /** What a crowded view is reduced to. */
  target: number;
  /** Up to this many are shown whole, since a box of two leftovers helps nobody. */
  most: number;
}

/** A part that has a box, and the folder or group that was opened to show it. */
export interface Piece {
  part: Part;
  parent: Part;
}

const DOMINANT_SHARE = 1 / 3;
const MOST_OPENED = 10;

function closedIn(opened: Set<Part>): Part[] {
  return [...opened].flatMap(({ children }) => children.filter((child) => !opened.has(child)));
}

/** Opens a folder that would hide too much or that only holds packages, and others while there are too few boxes. */
function chooseOpened(root: Part, least: number): Set<Part> {
  const share = ({ modules, lines }: Part): number =>
    Math.max(modules.length / root.modules.length, lines / (root.lines || 1));
  const holdsPackages = (part: Part): boolean =>
    !part.isPackage && part.children.filter(({ isPackage }) => isPackage).length > 1;
  // A folder of folders has parts to tell apart. A flat one is one part, and is opened only if it is most of the code.
  const limitFor = (part: Part): number => {
    const loose = part.children.filter(({ kind }) => kind === "file").length;
    return holdsPackages(part) ? 0.1 : loose > part.modules.length / 2 ? 0.5 : DOMINANT_SHARE;
  };
  const opened = new Set([root]);
  while (opened.size < MOST_OPENED) {
    const closed = closedIn(opened);
    const next = closed.filter(({ kind }) => kind === "folder").sort((a, b) => share(b) - share(a))
      .find((folder) => closed.length < least || share(folder) > limitFor(folder));
    if (!next) break;
    opened.add(next);
  }
  return opened;
}

/** Chooses the boxes that stand for everything in `root`. */
export function cut(root: Part, { least, target, most }: Budget): Piece[] {
  if (root.kind === "file") return [{ part: root, parent: root }];
  const opened = chooseOpened(root, least);
  const closed = closedIn(opened);
  // The opened folders compete for one budget, and each keeps a box for its leftovers.
  const winners = new Set(
    closed.length <= most
      ? closed
      : closed.sort((a, b) => rankOf(b) - rankOf(a)).slice(0, Math.max(1, target - opened.size)),
  );

  function piecesOf(parent: Part): Piece[] {
    const kept = parent.children.filter((child) => winners.has(child) || opened.has(child));
    const leftovers = parent.modules.length - kept.reduce((sum, { modules }) => sum + modules.length, 0);
    const room = kept.length + Math.max(1, Math.ceil(leftovers / (root.modules.length * DOMINANT_SHARE)));
    return split(parent, room).flatMap((part) => opened.has(part) ? piecesOf(part) : [{ part, parent }]);
  }

  return piecesOf(root);
}
