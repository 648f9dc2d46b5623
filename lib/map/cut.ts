import { type Quota, rankOf, split } from "./split.ts";
import type { Part } from "./tree.ts";

/** How many boxes a view aims for. */
export interface Budget {
  /** Folders are opened until there are this many. */
  least: number;
  /** What a crowded view is reduced to. */
  target: number;
  /** A view with up to this many is not reduced, which avoids groups of just two or three entries. */
  most: number;
}

/** A part that has a box, and the folder or group that was opened to show it. */
export interface Piece {
  part: Part;
  parent: Part;
}

/** No box may hold more of a view's files or lines than this. */
const DOMINANT_SHARE = 0.45;
/** Among folders, a single file needs this share of the lines to get a box. */
const NOTABLE_SHARE = 0.06;
const MOST_OPENED = 10;
const GROUP_SIZE = 25;

function closedIn(opened: Set<Part>): Part[] {
  return [...opened].flatMap(({ children }) => children.filter((child) => !opened.has(child)));
}

function shareOf(parts: Part[], root: Part): number {
  const sum = (amount: (part: Part) => number): number =>
    parts.reduce((total, part) => total + amount(part), 0) / (amount(root) || 1);
  return Math.max(sum(({ modules }) => modules.length), sum(({ lines }) => lines));
}

/**
 * The folders that are replaced by their entries: one with too large a share of the code, one that only holds the
 * packages, and the largest one with imports for as long as there are too few boxes.
 */
function chooseOpened(root: Part, least: number): Set<Part> {
  const holdsPackages = (part: Part): boolean =>
    root.children.includes(part) && !part.isPackage && part.children.filter(({ isPackage }) => isPackage).length > 1;
  const opened = new Set([root]);
  while (opened.size < MOST_OPENED) {
    const closed = closedIn(opened);
    const folders = closed.filter(({ kind }) => kind === "folder").sort((a, b) =>
      Math.sign(b.degree) - Math.sign(a.degree) || b.lines - a.lines
    );
    const next = folders.find((folder) => shareOf([folder], root) > (holdsPackages(folder) ? 0.1 : DOMINANT_SHARE)) ??
      (closed.length < least ? folders[0] : undefined);
    if (!next) break;
    opened.add(next);
  }
  return opened;
}

/** The parts that get a box of their own when the opened folders compete for `room` boxes. */
function chooseWinners(closed: Part[], root: Part, room: number, least: number): Part[] {
  const ranked = closed.toSorted((a, b) => rankOf(b) - rankOf(a));
  const notable = ranked.filter((part) => part.kind === "folder" || part.lines > root.lines * NOTABLE_SHARE);
  const kept = new Set(notable);
  // If there are enough folders and they hold most of the code, ordinary files get no box of their own.
  const byFolders = notable.length >= least - 1 &&
    shareOf(closed.filter((part) => !kept.has(part)), root) <= DOMINANT_SHARE;
  return (byFolders ? notable : ranked).slice(0, Math.max(1, room));
}

/** Chooses the boxes that stand for everything in `root`. */
export function cut(root: Part, { least, target, most }: Budget): Piece[] {
  if (root.kind === "file") return [{ part: root, parent: root }];
  const opened = chooseOpened(root, least);
  const closed = closedIn(opened);
  const winners = new Set(closed.length <= most ? closed : chooseWinners(closed, root, target - opened.size, least));

  function quotaFor(parent: Part): Quota {
    const leftovers = parent.children.filter((child) => !winners.has(child) && !opened.has(child));
    const kept = parent.children.length - leftovers.length;
    if (shareOf(leftovers, root) <= DOMINANT_SHARE) return { kept, groups: 1 };
    const groups = Math.max(3, Math.min(Math.ceil(leftovers.length / GROUP_SIZE), Math.floor(target * 0.4)));
    return { kept: Math.max(kept - groups + 1, Math.min(kept, 2)), groups };
  }

  function piecesOf(parent: Part): Piece[] {
    return split(parent, quotaFor(parent)).flatMap((part) => opened.has(part) ? piecesOf(part) : [{ part, parent }]);
  }

  return piecesOf(root);
}
