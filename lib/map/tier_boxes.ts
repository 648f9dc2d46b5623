import { parentOf, ROOT } from "../protocol/paths.ts";
import type { Piece } from "./cut.ts";
import { groupOf } from "./split.ts";
import { mixParts, type Part, type Tree } from "./tree.ts";
import { LEFTOVER_NAMES, type Tier } from "./types.ts";
import type { Weights } from "./weights.ts";

/** How many parts of a tier get a box of their own, beside one for the rest. */
export const ROOM: Record<Tier, number> = { client: 4, server: 7 };
const ROOM_ALONE = 11;
/** The share of its tier's weight that earns a part a box. */
export const NOTABLE = { folder: 0.03, file: 0.05 };
/** What a part gains by being where the server starts or has its API, or where the client makes its requests. */
const ESSENTIAL = 0.1;
/** What is left of an opened folder gets a box if it has this share of the server. */
const HEAVY_REST = 0.12;
/** Leftovers with less than this share of the lines join those of the other tier. */
const SLIGHT = 0.01;

const SERVER_START = /(^|\/)(main\.(go|py)|cmd\/.*\.go|server\/(main|index)\.[jt]s)$/;
const API_NAME = /(^|\/)(apis?|routes|routers?|handlers|controllers|views|trpc)$/;
/** Where a client keeps its requests, as a rule. */
const API_LAYER = /(^|\/)(api|(\w+-)?sdk)(\/|(\.gen)?\.[jt]s$)/;

export interface TierPiece extends Piece {
  tier: Tier;
  /** See `Box.isApi`. */
  isApi?: boolean;
}

function isNamedApi(part: Part, weights: Weights): boolean {
  return part.kind === "folder" && API_NAME.test(part.path) && weights.of(part).routing > 0;
}

/** The pieces of one tier that earn a box, heaviest first. */
function rankNotable(pieces: TierPiece[], tree: Tree, weights: Weights): TierPiece[] {
  const own = pieces.filter(({ part, tier }) => tier === weights.tierOf(part));
  const heavy = own.filter(({ part }) => weights.inTier(part) >= NOTABLE[part.kind === "file" ? "file" : "folder"]);
  const inHeavy = new Set(heavy.flatMap(({ part }) => part.modules.map(({ id }) => id)));
  const main = tree.entryPoints.find((entry) => SERVER_START.test(entry));
  const startsHeavy = tree.edges.some(({ from, to }) => from === main && inHeavy.has(to));
  const isEssential = ({ part, tier }: TierPiece): boolean =>
    tier === "server"
      ? isNamedApi(part, weights) || (startsHeavy && part.modules.some(({ id }) => id === main))
      : part.modules.some(({ id }) => API_LAYER.test(id.slice(parentOf(part.path).length)));
  const essential = own.filter(isEssential);
  const claim = (piece: TierPiece): number => weights.inTier(piece.part) + (essential.includes(piece) ? ESSENTIAL : 0);
  return [...new Set([...heavy, ...essential])].sort((a, b) => claim(b) - claim(a));
}

/** What is left of each opened folder, where that is a large part of the server. */
function heavyRests(losers: Piece[], weights: Weights): TierPiece[] {
  return [...Map.groupBy(losers, ({ parent }) => parent)].flatMap(([parent, pieces]): TierPiece[] => {
    // The small folders at the top of a repo have nothing in common, but its files do, as in a Go package.
    const rest = pieces.map(({ part }) => part)
      .filter(({ kind, path }) => parent.path !== ROOT || (kind === "file" && parentOf(path) === ROOT));
    const isHeavy = rest.reduce((sum, part) => sum + weights.inTier(part), 0) >= HEAVY_REST;
    return isHeavy ? [{ part: groupOf(parent, rest, "main", "Top-level files"), parent, tier: "server" }] : [];
  });
}

/** The pieces of one tier that get a box. Heavy rests take the places of the lightest. */
function winnersOf(pieces: TierPiece[], room: number, tree: Tree, weights: Weights): TierPiece[] {
  const ranked = rankNotable(pieces, tree, weights);
  for (let amount = Math.min(ranked.length, room);; amount--) {
    const winners = ranked.slice(0, amount);
    const losers = pieces.filter((piece) => piece.tier === "server" && !winners.includes(piece));
    const boxes = [...winners, ...heavyRests(losers, weights)];
    if (boxes.length <= room || amount === 0) return boxes.slice(0, room);
  }
}

/** One box for all that is left over in a tier. */
function leftoverOf(losers: Piece[], tier: Tier, root: Part): TierPiece {
  const rests = [...Map.groupBy(losers, ({ parent }) => parent)].map(([parent, some]) => ({
    part: groupOf(parent, some.map(({ part }) => part), `rest-${tier}`, LEFTOVER_NAMES[tier]),
    parent,
  }));
  if (rests.length === 1) return { ...rests[0], tier };
  return {
    part: mixParts(`${ROOT}//all-${tier}`, LEFTOVER_NAMES[tier], rests.map(({ part }) => part)),
    parent: root,
    tier,
  };
}

/** A box for the leftovers of each tier. */
function leftoverBoxes(losers: TierPiece[], root: Part): TierPiece[] {
  if (losers.length === 0) return [];
  const shareOf = (pieces: Piece[]): number =>
    pieces.reduce((sum, { part }) => sum + part.lines, 0) / (root.lines || 1);
  const { client = [], server = [] } = Object.groupBy(losers, ({ tier }) => tier);
  if (server.length > 0 && shareOf(client) < SLIGHT) return [leftoverOf(losers, "server", root)];
  if (shareOf(server) < SLIGHT) return [leftoverOf(losers, "client", root)];
  return [leftoverOf(client, "client", root), leftoverOf(server, "server", root)];
}

/** The part of the server that probably has the most routes. */
function likelyApi(pieces: TierPiece[], weights: Weights): TierPiece | undefined {
  const claim = ({ part }: Piece): number =>
    weights.share(part, "routing") + weights.inTier(part) + (isNamedApi(part, weights) ? 0.5 : 0);
  return pieces.filter(({ part, tier }) => tier === "server" && weights.of(part).routing > 0)
    .sort((a, b) => claim(b) - claim(a)).at(0);
}

/** Gives boxes to the pieces that earn one, and one to the others of each tier. */
export function chooseBoxes(all: TierPiece[], tree: Tree, weights: Weights): TierPiece[] {
  const byTier = Map.groupBy(all, ({ tier }) => tier);
  const chosen = [...byTier].flatMap(([tier, pieces]) =>
    winnersOf(pieces, byTier.has("client") ? ROOM[tier] : ROOM_ALONE, tree, weights)
  );
  const api = likelyApi(chosen, weights);
  const boxed = new Set(chosen.flatMap(({ part }) => part.modules));
  const losers = all.filter(({ part }) => !boxed.has(part.modules[0]));
  return [...chosen.map((piece) => ({ ...piece, isApi: piece === api })), ...leftoverBoxes(losers, tree.root)];
}
