import { parentOf, ROOT } from "../protocol/paths.ts";
import type { Piece } from "./cut.ts";
import { isServing, isTooling, sidesOf } from "./sides.ts";
import { LEFTOVER_NAMES, restOf } from "./split.ts";
import { mixParts, type Part, type Tree } from "./tree.ts";
import type { Tier } from "./types.ts";

/** How many parts of a tier get a box of their own, beside one for the rest. */
const ROOM: Record<Tier, number> = { client: 4, server: 7 };
const ROOM_ALONE = 11;
/** A folder with more than this share of its tier's weight may be opened. */
const DOMINANT: Record<Tier, number> = { client: 0.7, server: 0.45 };
/** A folder of files alone is opened only if it is this much of the server. */
const NEARLY_ALL = 0.8;
/** The share of its tier's weight that earns a part a box. */
const NOTABLE = { folder: 0.03, file: 0.05 };
/** What a part gains by being where the server starts, or where the client makes its requests. */
const ESSENTIAL = 0.1;
/** A folder with this share of both tiers is opened to tell them apart. */
const MIXED = 0.1;
/** The share of all code that a side needs to be a tier, so that a few scripts beside a server make no client. */
const LEAST_TIER = 0.04;
const SLIGHT = 0.01;
const MOST_OPENED = 12;

const SERVER_START = /(^|\/)(main\.(go|py)|cmd\/.*\.go|server\/(main|index)\.[jt]s)$/;
/** Where a client keeps its requests, as a rule. */
const API_LAYER = /(^|\/)(api|sdk)(\/|(\.gen)?\.[jt]s$)/;

export interface TierPiece extends Piece {
  tier: Tier;
}

const MEASURES = ["client", "server", "shared", "serving", "all"] as const;
type Weights = Record<typeof MEASURES[number], number>;

/** How much of each side a part holds. */
class Scales {
  readonly #sides;
  readonly #weights = new Map<Part, Weights>();

  constructor(private readonly tree: Tree) {
    this.#sides = sidesOf(tree.root.modules, tree.edges);
  }

  of(part: Part): Weights {
    return this.#weights.getOrInsertComputed(part, () => {
      const weights = { client: 0, server: 0, shared: 0, serving: 0, all: 0 };
      for (const child of part.children) for (const key of MEASURES) weights[key] += this.of(child)[key];
      const [module] = part.modules;
      if (part.kind !== "file" || !module.language || isTooling(module.id)) return weights;
      const side = this.#sides.get(module.id);
      return { ...weights, ...side && { [side]: part.score }, serving: Number(isServing(module)), all: part.score };
    });
  }

  tierOf(part: Part): Tier {
    const { client, server, shared } = this.of(part);
    return client > server + shared / 2 ? "client" : "server";
  }

  /** The part's share of one side's code. */
  share(part: Part, side: keyof Weights): number {
    return this.of(part)[side] / (this.of(this.tree.root)[side] || 1);
  }

  /** Its share of its tier. Routes are often thin, so holding many of them counts too. */
  weight(part: Part): number {
    if (this.tierOf(part) === "client") return this.share(part, "client");
    const [own, whole] = [this.of(part), this.of(this.tree.root)];
    return Math.max((own.server + own.shared) / (whole.server + whole.shared || 1), this.share(part, "serving") / 4);
  }
}

function chooseOpened(root: Part, scales: Scales): Set<Part> {
  const isNotable = (part: Part): boolean => scales.weight(part) >= NOTABLE.folder;
  const needsOpening = (part: Part): boolean => {
    const folders = part.children.filter(({ kind }) => kind === "folder");
    const isMixed = Math.min(scales.share(part, "client"), scales.share(part, "server")) >= MIXED;
    const holdsPackages = !part.isPackage && folders.filter((one) => one.isPackage && isNotable(one)).length > 1;
    // A folder of many like parts, such as one for each resource of an API, reads better whole.
    const heaviest = part.children.map((one) => scales.weight(one)).sort((a, b) => b - a);
    const [tier, weight] = [scales.tierOf(part), scales.weight(part)];
    const inFew = heaviest.slice(0, ROOM[tier]).reduce((sum, one) => sum + one, 0) / weight;
    const isDominant = weight > DOMINANT[tier] && inFew > 0.55;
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
function chooseWinners(pieces: TierPiece[], room: number, tree: Tree, scales: Scales): TierPiece[] {
  const own = pieces.filter(({ part, tier }) => tier === scales.tierOf(part));
  const heavy = own.filter(({ part }) => scales.weight(part) >= NOTABLE[part.kind === "file" ? "file" : "folder"]);
  const inHeavy = new Set(heavy.flatMap(({ part }) => part.modules.map(({ id }) => id)));
  const main = tree.entryPoints.find((entry) => SERVER_START.test(entry));
  const startsHeavy = tree.edges.some(({ from, to }) => from === main && inHeavy.has(to));
  const essential = own.filter(({ part, tier }) =>
    part.modules.some(({ id }) =>
      tier === "server" ? startsHeavy && id === main : API_LAYER.test(id.slice(parentOf(part.path).length))
    )
  );
  const claim = (piece: TierPiece): number => scales.weight(piece.part) + (essential.includes(piece) ? ESSENTIAL : 0);
  return [...new Set([...heavy, ...essential])].sort((a, b) => claim(b) - claim(a)).slice(0, room);
}

/** One box for all that is left over in a tier. */
function leftoverOf(losers: Piece[], tier: Tier, root: Part): TierPiece {
  const rests = [...Map.groupBy(losers, ({ parent }) => parent)].map(([parent, some]) => ({
    part: restOf(parent, some.map(({ part }) => part), tier),
    parent,
  }));
  if (rests.length === 1) return { ...rests[0], tier };
  return {
    part: mixParts(`${ROOT}//all-${tier}`, LEFTOVER_NAMES[tier], rests.map(({ part }) => part)),
    parent: root,
    tier,
  };
}

/** The boxes of a product's first screen, each in its tier. A repo that shows no sign of a server has none. */
export function tieredPieces(tree: Tree): TierPiece[] | undefined {
  const { root } = tree;
  if (root.kind === "file" || !root.modules.some(isServing)) return undefined;
  const scales = new Scales(tree);
  const whole = scales.of(root);
  // One such file in a large library or tool is an integration, and no server.
  const isServer = whole.serving > 1 || whole.serving > root.modules.length / 100;
  if (!isServer || whole.server <= whole.all * LEAST_TIER) return undefined;
  const hasClient = whole.client >= whole.all * LEAST_TIER;
  // A folder that neither side uses, beside a client, is most often another client: a tracker, an SDK or a command line.
  const tierOf = (part: Part, parent: Part): Tier => {
    const { client, server, shared, all } = scales.of(part);
    const isApart = part.kind === "folder" && all > 0 && client + server + shared === 0 && scales.of(parent).client > 0;
    return hasClient && (isApart || scales.tierOf(part) === "client") ? "client" : "server";
  };
  const opened = chooseOpened(root, scales);
  const closed = [...opened].flatMap((parent) =>
    parent.children.filter((part) => !opened.has(part)).map((part) => ({ part, parent, tier: tierOf(part, parent) }))
  );
  const winners = [...Map.groupBy(closed, ({ tier }) => tier)].flatMap(([tier, pieces]) =>
    chooseWinners(pieces, hasClient ? ROOM[tier] : ROOM_ALONE, tree, scales)
  );
  const losers = [...Map.groupBy(closed.filter((piece) => !winners.includes(piece)), ({ tier }) => tier)];
  // Leftovers that weigh next to nothing join those of the other tier.
  const weightOf = (pieces: Piece[]): number => pieces.reduce((sum, { part }) => sum + part.score, 0) / root.score;
  const [heavier, lighter] = losers.toSorted(([, a], [, b]) => weightOf(b) - weightOf(a));
  return lighter && weightOf(lighter[1]) < SLIGHT
    ? [...winners, leftoverOf([...heavier[1], ...lighter[1]], heavier[0], root)]
    : [...winners, ...losers.map(([tier, pieces]) => leftoverOf(pieces, tier, root))];
}
