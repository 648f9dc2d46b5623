import type { Edge } from "../protocol/graph.ts";
import { folderOf, isLeftovers } from "./split.ts";
import type { Box, BoxLink } from "./types.ts";

/** Adds up the edges between boxes, heaviest first. */
export function linksBetween(boxes: Pick<Box, "id" | "modules">[], edges: Edge[]): BoxLink[] {
  const boxOf = new Map<string, number>();
  boxes.forEach(({ modules }, at) => modules.forEach((module) => boxOf.set(module, at)));
  const weights = new Map<number, number>();
  const crossing = new Set<number>();
  for (const edge of edges) {
    const [from, to] = [boxOf.get(edge.from), boxOf.get(edge.to)];
    if (from === undefined || to === undefined || from === to) continue;
    const pair = from * boxes.length + to;
    weights.set(pair, (weights.get(pair) ?? 0) + 1);
    if (!edge.inPackage) crossing.add(pair);
  }
  return [...weights].map(([pair, weight]): BoxLink => {
    const [from, to] = [boxes[Math.floor(pair / boxes.length)].id, boxes[pair % boxes.length].id];
    return { id: linkId(from, to), from, to, weight, ...!crossing.has(pair) && { inPackage: true } };
  }).sort((a, b) => b.weight - a.weight || (a.id < b.id ? -1 : 1));
}

export function linkId(from: string, to: string): string {
  return `${from}///${to}`;
}

/** False for a link between two groups of one folder's leftovers, since the line between those is arbitrary. */
export function isMeaningful({ from, to }: BoxLink): boolean {
  return !(isLeftovers(from) && isLeftovers(to) && folderOf(from) === folderOf(to));
}

/** Whether both ends are parts that the repo's authors made. */
export function isDesigned({ from, to }: BoxLink): boolean {
  return !isLeftovers(from) && !isLeftovers(to);
}

/** Who can be reached from whom, as links are added. It is meant for a few dozen boxes. */
export class Reachability {
  readonly #next = new Map<string, string[]>();

  constructor(links: BoxLink[] = []) {
    for (const link of links) this.add(link);
  }

  add({ from, to }: BoxLink): void {
    this.#next.set(from, [...this.#next.get(from) ?? [], to]);
  }

  /** With `indirectly`, a link straight from one to the other does not count. */
  has(from: string, to: string, indirectly = false): boolean {
    const seen = new Set(this.#next.get(from)?.filter((next) => !indirectly || next !== to));
    for (const at of seen) for (const next of this.#next.get(at) ?? []) seen.add(next);
    return seen.has(to);
  }
}

/** The links that remain when each cycle is broken where it is weakest. */
export function withoutCycles(links: BoxLink[]): BoxLink[] {
  const weights = new Map(links.map(({ id, weight }) => [id, weight]));
  const net = ({ from, to, weight }: BoxLink): number => weight - (weights.get(linkId(to, from)) ?? 0);
  const reach = new Reachability();
  return links.toSorted((a, b) => net(b) - net(a)).filter((link) => {
    const closes = reach.has(link.to, link.from);
    if (!closes) reach.add(link);
    return !closes;
  });
}
