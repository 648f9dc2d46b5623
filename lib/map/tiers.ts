import { nameOf, parentOf, ROOT } from "../protocol/paths.ts";
import type { Piece } from "./cut.ts";
import { isServing } from "./sides.ts";
import { groupOf } from "./split.ts";
import { mixParts, type Part, type Tree } from "./tree.ts";
import { LEFTOVER_NAMES, type Tier } from "./types.ts";
import { Weights } from "./weights.ts";

/** How many parts of a tier get a box of their own, beside one for the rest. */
const ROOM: Record<Tier, number> = { client: 4, server: 7 };
const ROOM_ALONE = 11;
/** A folder with more than this share of its tier's weight may be opened. */
const DOMINANT: Record<Tier, number> = { client: 0.7, server: 0.45 };
/** That needs this share of it to be in the few entries that would get boxes, and this share of all code to be in it. */
const IN_FEW: Record<Tier, number> = { client: 0.75, server: 0.55 };
const LEAST_OPENED: Record<Tier, number> = { client: 0.25, server: 0 };
/** A folder of files alone is opened only if it is this much of the server. */
const NEARLY_ALL = 0.8;
/** The share of its tier's weight that earns a part a box. */
const NOTABLE = { folder: 0.03, file: 0.05 };
/** What a part gains by being where the server starts or has its API, or where the client makes its requests. */
const ESSENTIAL = 0.1;
/** A folder with this share of both tiers is opened to tell them apart. */
const MIXED = 0.1;
/** The share of all code that a side needs to be a tier, so that a few scripts beside a server make no client. */
const LEAST_TIER: Record<Tier, number> = { client: 0.025, server: 0.04 };
/** Like folders with routes share a box if there are this many. One with this share of the routes keeps its own. */
const FEATURES = { least: 6, share: 0.25 };
/** What is left of an opened folder gets a box if it has this share of the server. */
const HEAVY_REST = 0.12;
/** Leftovers with less than this share of the lines join those of the other tier. */
const SLIGHT = 0.01;
const MOST_OPENED = 12;

const SERVER_START = /(^|\/)(main\.(go|py)|cmd\/.*\.go|server\/(main|index)\.[jt]s)$/;
const API_NAME = /(^|\/)(apis?|routes|routers?|handlers|controllers|views|trpc)$/;
/** The file that starts a program is no sign of a feature, even if it has routes. */
const PROGRAM_FILE = /^(index|main|app|server)\./;
/** Where a client keeps its requests, as a rule. */
const API_LAYER = /(^|\/)(api|sdk)(\/|(\.gen)?\.[jt]s$)/;

export interface TierPiece extends Piece {
  tier: Tier;
  /** See `Box.isApi`. */
  isApi?: boolean;
}

function isNamedApi(part: Part, weights: Weights): boolean {
  return part.kind === "folder" && API_NAME.test(part.path) && weights.of(part).routing > 0;
}

function chooseOpened(root: Part, weights: Weights): Set<Part> {
  const isNotable = (part: Part): boolean => weights.inTier(part) >= NOTABLE.folder;
  const needsOpening = (part: Part): boolean => {
    const folders = part.children.filter(({ kind }) => kind === "folder");
    const isMixed = Math.min(weights.share(part, "client"), weights.share(part, "server")) >= MIXED;
    const holdsPackages = !part.isPackage && folders.filter((one) => one.isPackage && isNotable(one)).length > 1;
    // A folder of many like parts, such as one for each resource of an API, reads better whole.
    const heaviest = part.children.map((one) => weights.inTier(one)).sort((a, b) => b - a);
    const [tier, weight] = [weights.tierOf(part), weights.inTier(part)];
    const inFew = heaviest.slice(0, ROOM[tier]).reduce((sum, one) => sum + one, 0) / weight;
    const isDominant = weight > DOMINANT[tier] && inFew > IN_FEW[tier] &&
      weights.share(part, "all") > LEAST_OPENED[tier];
    return isMixed || holdsPackages ||
      (isDominant && (folders.some(isNotable) || (tier === "server" && weight > NEARLY_ALL)));
  };
  const opened = new Set([root]);
  for (const { children } of opened) {
    for (const part of children) {
      if (part.kind === "folder" && opened.size < MOST_OPENED && needsOpening(part)) opened.add(part);
    }
  }
  return opened;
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

/** Puts the folders that each hold one feature, with its routes in a file that has the same name in all, in one group. */
function withFeatures(parent: Part, entries: Part[], weights: Weights): Part[] {
  const small = entries.filter((part) =>
    part.kind === "folder" && !part.isPackage && weights.tierOf(part) === "server" &&
    weights.share(part, "routing") < FEATURES.share
  );
  // The name of `users.controller.ts` is `controller.ts`.
  const named = small.flatMap((part) =>
    [...new Set(part.modules.filter(({ serves }) => serves).map(({ id }) => nameOf(id).split(".").slice(-2).join(".")))]
      .filter((name) => !PROGRAM_FILE.test(name)).map((name) => ({ name, part }))
  );
  const [alike = []] = [...Map.groupBy(named, ({ name }) => name).values()].sort((a, b) => b.length - a.length);
  const features = alike.map(({ part }) => part);
  if (features.length < FEATURES.least) return entries;
  return [...entries.filter((part) => !features.includes(part)), groupOf(parent, features, "features", "Features")];
}

/** What is left of each opened folder, where that is a large part of the server. */
function heavyRests(losers: Piece[], weights: Weights): TierPiece[] {
  return [...Map.groupBy(losers, ({ parent }) => parent)].flatMap(([parent, pieces]): TierPiece[] => {
    // The small folders at the top of a repo have nothing in common, but its files do, as in a Go package.
    const rest = pieces.map(({ part }) => part).filter(({ kind }) => parent.path !== ROOT || kind === "file");
    const isHeavy = rest.reduce((sum, part) => sum + weights.inTier(part), 0) >= HEAVY_REST;
    return isHeavy ? [{ part: groupOf(parent, rest, "main", "Top-level files"), parent, tier: "server" }] : [];
  });
}

/** The pieces of one tier that get a box. Heavy rests take the places of the lightest. */
function chooseBoxes(pieces: TierPiece[], room: number, tree: Tree, weights: Weights): TierPiece[] {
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
  const shareOf = (pieces: Piece[]): number => pieces.reduce((sum, { part }) => sum + part.lines, 0) / root.lines;
  const byTier = [...Map.groupBy(losers, ({ tier }) => tier)];
  const [heavier, lighter] = byTier.toSorted(([, a], [, b]) => shareOf(b) - shareOf(a));
  return lighter && shareOf(lighter[1]) < SLIGHT
    ? [leftoverOf(losers, heavier[0], root)]
    : byTier.map(([tier, pieces]) => leftoverOf(pieces, tier, root));
}

/** The part of the server that probably has the most routes. */
function likelyApi(pieces: TierPiece[], weights: Weights): TierPiece | undefined {
  const claim = ({ part }: Piece): number =>
    weights.share(part, "routing") + weights.inTier(part) + (isNamedApi(part, weights) ? 0.5 : 0);
  return pieces.filter(({ part, tier }) => tier === "server" && weights.of(part).routing > 0)
    .sort((a, b) => claim(b) - claim(a)).at(0);
}

/** The boxes of a product's first screen, each in its tier. A repo that shows no sign of a server has none. */
export function tieredPieces(tree: Tree): TierPiece[] | undefined {
  const { root } = tree;
  if (root.kind === "file" || !root.modules.some(isServing)) return undefined;
  const weights = new Weights(tree);
  const whole = weights.of(root);
  // One such file in a large library or tool is an integration, and no server.
  const isServer = whole.serving > 1 || whole.serving > root.modules.length / 100;
  if (!isServer || whole.server <= whole.all * LEAST_TIER.server) return undefined;
  const hasClient = whole.client >= whole.all * LEAST_TIER.client;
  // A folder that neither side uses, beside a client, is most often another client: a tracker, an SDK or a command line.
  const tierOf = (part: Part, parent: Part): Tier => {
    const { neither, all } = weights.of(part);
    const isApart = part.kind === "folder" && all > 0 && neither === all && weights.of(parent).client > 0;
    return hasClient && (isApart || weights.tierOf(part) === "client") ? "client" : "server";
  };
  const opened = chooseOpened(root, weights);
  const closed = [...opened].flatMap((parent) =>
    withFeatures(parent, parent.children.filter((part) => !opened.has(part)), weights).map((part) => ({
      part,
      parent,
      tier: tierOf(part, parent),
    }))
  );
  const chosen = [...Map.groupBy(closed, ({ tier }) => tier)].flatMap(([tier, pieces]) =>
    chooseBoxes(pieces, hasClient ? ROOM[tier] : ROOM_ALONE, tree, weights)
  );
  const api = likelyApi(chosen, weights);
  const boxed = new Set(chosen.flatMap(({ part }) => part.modules));
  const losers = closed.filter(({ part }) => !boxed.has(part.modules[0]));
  return [...chosen.map((piece) => ({ ...piece, isApi: piece === api })), ...leftoverBoxes(losers, root)];
}
