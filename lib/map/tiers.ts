import { parentOf, ROOT } from "../protocol/paths.ts";
import type { Piece } from "./cut.ts";
import { isServing, sidesOf } from "./sides.ts";
import { restOf } from "./split.ts";
import { mixParts, type Part, type Tree } from "./tree.ts";
import type { Tier } from "./types.ts";

/** How many parts of a tier get a box of their own, beside one for the rest. */
const ROOM: Record<Tier, number> = { client: 4, server: 7 };
const ROOM_ALONE = 11;
/** These are shares of a tier's weight. */
const DOMINANT: Record<Tier, number> = { client: 0.7, server: 0.45 };
const NOTABLE = { folder: 0.03, file: 0.05 };
/** What a part gains by being where the server starts, or where the client makes its requests. */
const ESSENTIAL = 0.1;
/** A folder with this share of both tiers is opened to tell them apart. */
const MIXED = 0.1;
/** A few scripts beside a server are no client. */
const LEAST_TIER = 0.04;
const MOST_OPENED = 12;

/** Code about the product, and no part of it. */
const TOOLING =
  /^(scripts?|tools?|tooling|dev|docs?|docker|deploy|hack)\/|\/(scripts|migrations?|alembic|revisions|tests?_\w+)\//;
/** Where a client keeps its requests, as a rule. */
const API_LAYER = /(^|\/)(api|sdk)(\/|(\.gen)?\.[jt]s$)/;

export interface TierPiece extends Piece {
  tier: Tier;
}

type Weights = Record<Tier | "shared" | "serving" | "all", number>;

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
      for (const module of part.modules.filter(({ id, language }) => language && !TOOLING.test(id))) {
        const [side, score] = [this.#sides.get(module.id), this.tree.parts.get(module.id)?.score ?? 0];
        if (side) weights[side] += score;
        if (isServing(module)) weights.serving++;
        weights.all += score;
      }
      return weights;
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

/** Where a program starts, which a diagram needs however small it is. */
function startsServer(part: Part, { entryPoints }: Tree, scales: Scales): boolean {
  return scales.of(part).server > 0 &&
    part.modules.some(({ id }) => id === entryPoints.find((entry) => /(^|\/)(main\.\w+|cmd\/.*)$/.test(entry)));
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
    return isMixed || holdsPackages || (isDominant && (folders.some(isNotable) || tier === "server"));
  };
  const opened = new Set([root]);
  for (const { children } of opened) {
    for (const part of children) {
      if (part.kind === "folder" && opened.size < MOST_OPENED && needsOpening(part)) opened.add(part);
    }
  }
  return opened;
}

/** The boxes of a product's first screen, each in its tier. A repo that shows no sign of a server has none. */
export function tieredPieces(tree: Tree): TierPiece[] | undefined {
  const { root } = tree;
  if (root.kind === "file" || !root.modules.some(isServing)) return undefined;
  const scales = new Scales(tree);
  const { client, server, all } = scales.of(root);
  if (server <= all * LEAST_TIER) return undefined;
  const hasClient = client >= all * LEAST_TIER;
  const tierOf = (part: Part): Tier => hasClient ? scales.tierOf(part) : "server";
  const opened = chooseOpened(root, scales);
  const closed = [...opened].flatMap((parent) =>
    parent.children.filter((part) => !opened.has(part)).map((part) => ({ part, parent, tier: tierOf(part) }))
  );
  const claim = ({ part, tier }: TierPiece): number => {
    if (tier !== scales.tierOf(part)) return 0;
    const isEssential = tier === "server"
      ? startsServer(part, tree, scales)
      : part.modules.some(({ id }) => API_LAYER.test(id.slice(parentOf(part.path).length)));
    const weight = scales.weight(part);
    return isEssential ? weight + ESSENTIAL : weight >= NOTABLE[part.kind === "file" ? "file" : "folder"] ? weight : 0;
  };
  return [...Map.groupBy(closed, ({ tier }) => tier)].flatMap(([tier, pieces]) => {
    const winners = pieces.filter((piece) => claim(piece) > 0).sort((a, b) => claim(b) - claim(a))
      .slice(0, hasClient ? ROOM[tier] : ROOM_ALONE);
    const losers = pieces.filter((piece) => !winners.includes(piece));
    const rests = [...Map.groupBy(losers, ({ parent }) => parent)].map(([parent, some]) => ({
      part: restOf(parent, some.map(({ part }) => part), tier),
      parent,
      tier,
    }));
    if (rests.length === 0 || (rests.length === 1 && losers.length > 1)) return [...winners, ...rests];
    if (losers.length === 1) return pieces;
    const name = tier === "client" ? "Other client code" : "Everything else";
    return [...winners, {
      part: mixParts(`${ROOT}//all-${tier}`, name, rests.map(({ part }) => part)),
      parent: root,
      tier,
    }];
  });
}
