import { isDesigned, isMeaningful, Reachability } from "./links.ts";
import type { BoxLink, PlacedBox } from "./types.ts";

const MOST_CYCLE_LINKS = 3;
/** This many of the heaviest links are drawn, whichever way they go. */
const ALWAYS_DRAWN = 3;

interface Emphasis {
  drawn: Set<BoxLink>;
  closesCycle: Set<BoxLink>;
}

/**
 * On a product's first screen only weight counts. Each tier has its own measure, since a UI's imports outnumber a
 * server's. Every box keeps the link from its heaviest user above, or else its heaviest of any kind.
 */
function heaviestOfTiers(boxes: Map<string, PlacedBox>, links: BoxLink[]): Set<BoxLink> {
  const isHeavy = ({ weight }: BoxLink, at: number): boolean => at < ALWAYS_DRAWN || weight > links[0].weight / 2;
  const drawn = new Set(links.slice(0, 2 * ALWAYS_DRAWN).filter(isHeavy));
  const inTier = links.filter((link) => isDesigned(link) && boxes.get(link.from)?.tier === boxes.get(link.to)?.tier);
  const plain = inTier.filter(({ from, to }) => (boxes.get(from)?.row ?? 0) <= (boxes.get(to)?.row ?? 0));
  for (const [tier, members] of Map.groupBy(boxes.values(), ({ tier }) => tier)) {
    const own = plain.filter(({ from }) => boxes.get(from)?.tier === tier);
    for (const link of own.slice(0, Math.ceil(members.length * 0.6))) drawn.add(link);
  }
  for (const id of boxes.keys()) {
    const kept = plain.find(({ to }) => to === id) ?? plain.find(({ from }) => from === id) ??
      inTier.find(({ from, to }) => from === id || to === id);
    if (kept) drawn.add(kept);
  }
  return drawn;
}

/**
 * Chooses the links that are always drawn: the backbone (those not implied by a longer chain), the heaviest, and the
 * heaviest that close a cycle. `links` is sorted heaviest first.
 */
export function emphasise(boxes: PlacedBox[], links: BoxLink[]): Emphasis {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const drop = ({ from, to }: BoxLink): number => (byId.get(to)?.row ?? 0) - (byId.get(from)?.row ?? 0);
  const meaningful = links.filter(isMeaningful);
  const downward = meaningful.filter((link) => drop(link) > 0);

  const reach = new Reachability(downward);
  const closesCycle = new Set<BoxLink>();
  const everything = new Reachability(meaningful);
  for (const link of meaningful.filter((link) => drop(link) <= 0)) {
    if (link.inPackage) continue;
    if ((drop(link) < 0 ? everything : reach).has(link.to, link.from)) closesCycle.add(link);
    else if (drop(link) === 0) reach.add(link);
  }
  if (meaningful.length <= boxes.length + 2) return { drawn: new Set(meaningful), closesCycle };

  if (boxes.some(({ tier }) => tier)) return { drawn: heaviestOfTiers(byId, meaningful), closesCycle };

  const isInner = ({ from, to }: BoxLink): boolean => !byId.get(from)?.outside && !byId.get(to)?.outside;
  const inner = downward.filter(isInner);
  const innerReach = new Reachability(inner);
  const backbone = inner.filter(({ from, to }) => !innerReach.has(from, to, true));
  const drawn = new Set([
    ...meaningful.filter(isInner).slice(0, ALWAYS_DRAWN),
    ...inner.slice(0, 2),
    ...inner.filter(isDesigned).slice(0, Math.floor(boxes.length / 5)),
    ...[...closesCycle].filter(isInner).filter(isDesigned).slice(0, MOST_CYCLE_LINKS),
    // Every box keeps its heaviest backbone link up and down, and one with none keeps its heaviest of any kind.
    ...boxes.flatMap(({ id, outside }) => {
      const own = (["from", "to"] as const).flatMap((end) => backbone.find((link) => link[end] === id) ?? []);
      const touches = ({ from, to }: BoxLink): boolean => from === id || to === id;
      // An outside neighbour's row already shows the direction of its imports, so only a short link is drawn.
      if (outside) return downward.find((link) => touches(link) && drop(link) <= 2) ?? [];
      return own.length > 0 ? own : inner.find(touches) ?? meaningful.filter(isInner).find(touches) ?? [];
    }),
  ]);
  for (const link of backbone) if (drawn.size < boxes.length * 1.25) drawn.add(link);
  return { drawn, closesCycle };
}
