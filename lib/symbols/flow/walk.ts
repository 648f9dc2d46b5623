import { inBatches } from "../../async/batches.ts";
import { count } from "../../text/words.ts";
import type { FlowNode, Hop } from "./symbol_graph.ts";

/** Each node is a question to a compiler. What reaches this many is at the core of its repo. */
const MOST_NODES = 3000;

/** A node that a walk has come to. */
export interface Visit extends Hop {
  distance: number;
  /** The node that it was first reached from, by the use at `at`. */
  parent?: Visit;
  /** Every way that it was reached, the first included. */
  arrivals: { from: Visit; at?: Hop["at"] }[];
}

export interface Walk {
  /** Nearest first. */
  visits: Visit[];
  caveats: string[];
}

/** Goes outwards from some nodes, a ring at a time. */
export async function walk(
  starts: FlowNode[],
  next: (node: FlowNode) => Promise<Hop[]>,
  depth: number = Infinity,
): Promise<Walk> {
  // Two apps of one repo may serve routes of the same name.
  const keyOf = ({ id, file }: FlowNode): string => `${id}\0${file}`;
  const visits = new Map<string, Visit>(starts.map((node) => [keyOf(node), { node, distance: 0, arrivals: [] }]));
  let ring = [...visits.values()];
  while (ring.length > 0 && ring[0].distance < depth && visits.size <= MOST_NODES) {
    const hops = await inBatches(ring, ({ node }) => next(node));
    ring = ring.flatMap((from, index) =>
      hops[index].flatMap(({ node, at }) => {
        const known = visits.get(keyOf(node));
        const visit = known ?? { node, at, distance: from.distance + 1, parent: from, arrivals: [] };
        if (visit.arrivals.at(-1)?.from !== from) visit.arrivals.push({ from, at });
        visits.set(keyOf(node), visit);
        return known ? [] : [visit];
      })
    );
  }
  const cut = ring.length > 0 && ring[0].distance < depth
    ? [`It was followed for ${count(ring[0].distance, "step")}, to ${count(visits.size, "symbol")}, and goes on.`]
    : [];
  return { visits: [...visits.values()], caveats: cut };
}

/** A visit and those that led to it, back to the start. */
export function trailOf(visit: Visit): Visit[] {
  const trail = [visit];
  for (let at = visit.parent; at; at = at.parent) trail.push(at);
  return trail;
}
