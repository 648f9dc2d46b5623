import type { FlowStep, Trace } from "../../protocol/flow.ts";
import { listed } from "../../text/words.ts";
import { type FlowNode, type Hop, stepOf, type SymbolGraph } from "./symbol_graph.ts";
import { trailOf, type Visit, walk } from "./walk.ts";

const MOST_PATHS = 20;
const MOST_FLOW_PATHS = 60;
/** The search for further paths gives up after this many partial ones. */
const MOST_TRIES = 20_000;

type Found = Pick<Trace, "paths" | "folded" | "caveats">;

/** Whether a node is another, or is declared inside it. */
function isPartOf({ id, file }: FlowNode, whole: FlowNode): boolean {
  return file === whole.file && (id === whole.id || id.startsWith(`${whole.id}.`));
}

/** The first steps of a path, with their visits. */
interface Opening {
  steps: FlowStep[];
  visits: Visit[];
  last: Visit;
}

function extended({ steps, visits }: Omit<Opening, "last">, last: Visit, at?: Hop["at"]): Opening {
  return { steps: [...steps, stepOf({ node: last.node, at })], visits: [...visits, last], last };
}

/** The distance that is left is known exactly, so this is the length of the shortest path that starts so. */
function finalLength({ steps, last }: Opening): number {
  return steps.length + last.distance;
}

/** The call paths from any of some nodes to any of others, shortest first. They are found from the callee's end. */
export async function pathsBetween(from: FlowNode[], to: FlowNode[], graph: SymbolGraph): Promise<Found> {
  const isStart = (node: FlowNode): boolean => from.some((whole) => isPartOf(node, whole));
  const { visits, caveats } = await walk(to, async (node) => {
    if (to.includes(node)) return await graph.usersOf(node, node);
    return isStart(node) ? [] : await graph.usersOf(node, to[0]);
  });
  const open = visits.filter(({ node }) => isStart(node)).map((start) => extended({ steps: [], visits: [] }, start));
  const paths: FlowStep[][] = [];
  for (let tries = 0; open.length > 0 && paths.length < MOST_PATHS && tries < MOST_TRIES; tries++) {
    const best = open.reduce((a, opening, index) => finalLength(opening) <= finalLength(open[a]) ? index : a, 0);
    const [opening] = open.splice(best, 1);
    if (opening.last.distance === 0 && opening.steps.length > 1) paths.push(opening.steps);
    else {
      // The walk went against the calls, so a visit arrived from what it calls.
      const callees = opening.last.arrivals.filter(({ from }) => from.distance === 0 || !opening.visits.includes(from));
      open.push(...callees.toReversed().map(({ from, at }) => extended(opening, from, at)));
    }
  }
  if (open.length > 0) caveats.push(`Only the ${paths.length} shortest paths are listed.`);
  const unsure = [...graph.unsure].map(({ id }) => id);
  if (unsure.length > 0) caveats.push(`Not all callers are known of ${listed(unsure)}.`);
  return { paths, folded: 0, caveats };
}

/**
 * The visits that lead to some ends. A walk has each function once, under its first caller. Another caller that leads
 * to an end only through that function gets a copy of it, so that it does not pass for a helper.
 */
function leadingTo(ends: Visit[]): { kept: Set<Visit>; copies: Map<Visit, Visit> } {
  const kept = new Set(ends.flatMap(trailOf));
  const copies = new Map<Visit, Visit>();
  for (const visit of kept) {
    for (const { from, at } of visit.arrivals) {
      if (kept.has(from) || trailOf(from).includes(visit)) continue;
      for (const caller of trailOf(from)) kept.add(caller);
      copies.set({ node: visit.node, at, distance: from.distance + 1, parent: from, arrivals: [] }, visit);
    }
  }
  return { kept, copies };
}

/** The flow down from some nodes to the services and routes that it touches. Where it touches none, all of it. */
export async function flowFrom(from: FlowNode[], graph: SymbolGraph): Promise<Found> {
  const { visits, caveats } = await walk(from, (node) => graph.usedBy(node));
  const ends = visits.filter(({ node, distance }) => (node.route && distance > 0) || graph.servicesOf(node).length > 0);
  const { kept, copies } = leadingTo(ends.length > 0 ? ends : visits);
  const drawn = [...visits.filter((visit) => kept.has(visit)), ...copies.keys()];
  const children = Map.groupBy(drawn.sort((a, b) => (a.at?.line ?? 0) - (b.at?.line ?? 0)), ({ parent }) => parent);
  const leavesUnder = (visit?: Visit): Visit[] => children.get(visit)?.flatMap(leavesUnder) ?? (visit ? [visit] : []);
  const leaves = leavesUnder();
  const shown = new Set(leaves.toSorted((a, b) => a.distance - b.distance).slice(0, MOST_FLOW_PATHS));
  if (shown.size < leaves.length) {
    caveats.push(`Only the ${shown.size} shortest of ${leaves.length} branches are listed.`);
  }
  const unsure: string[] = [];
  for (const { node } of kept) if (await graph.mayCallMore(node)) unsure.push(node.id);
  if (unsure.length > 0) {
    caveats.push(`Some calls or requests cannot be followed, in ${listed(unsure)}.`);
  }
  const describe = (visit: Visit): FlowStep => {
    const services = graph.servicesOf(visit.node);
    const isRepeated = copies.has(visit) && children.has(copies.get(visit));
    return { ...stepOf(visit), ...services.length > 0 && { services }, ...isRepeated && { repeated: true } };
  };
  const paths = leaves.filter((leaf) => shown.has(leaf)).map((leaf) => trailOf(leaf).reverse().map(describe));
  return { paths, folded: visits.length - kept.size, caveats };
}
