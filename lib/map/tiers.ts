import { nameOf } from "../protocol/paths.ts";
import { isServing } from "./sides.ts";
import { groupOf } from "./split.ts";
import { chooseBoxes, NOTABLE, ROOM, type TierPiece } from "./tier_boxes.ts";
import type { Part, Tree } from "./tree.ts";
import type { Tier } from "./types.ts";
import { Weights } from "./weights.ts";

/** A folder with more than this share of its tier's weight may be opened. */
const DOMINANT: Record<Tier, number> = { client: 0.7, server: 0.45 };
/** Go's `internal` and `pkg` say nothing of what is in them, so they need less. */
const CONTAINER = { path: /(^|\/)(internal|pkg)$/, dominant: 0.35 };
/** It stays closed unless the entries that would get boxes hold this share of it. */
const IN_FEW: Record<Tier, number> = { client: 0.75, server: 0.55 };
/** It also stays closed with less than this share of all code, so that a small client is one box. */
const LEAST_OPENED: Record<Tier, number> = { client: 0.25, server: 0 };
/** A folder of files alone is opened only if it is this much of the server. */
const NEARLY_ALL = 0.8;
/** A folder with this share of both tiers is opened to tell them apart. */
const MIXED = 0.1;
/** The share of all code that a side needs to be a tier, so that a few scripts beside a server make no client. */
const LEAST_TIER: Record<Tier, number> = { client: 0.025, server: 0.04 };
/** Like folders with routes share a box if there are this many. One with this share of the routes keeps its own. */
const FEATURES = { least: 6, share: 0.25 };
const MOST_OPENED = 12;

/** The file that starts a program is no sign of a feature, even if it has routes. */
const PROGRAM_FILE = /^(index|main|app|server)\./;

/** The folders that are replaced by their entries. */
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
    const least = CONTAINER.path.test(part.path) ? CONTAINER.dominant : DOMINANT[tier];
    const isDominant = weight > least && inFew > IN_FEW[tier] &&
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

/** Makes one group of a folder for each feature. They are known by a file of routes, such as `views.py`, in each. */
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
  return chooseBoxes(closed, tree, weights);
}
