import type { FlowStep, Trace } from "../../protocol/flow.ts";
import { listed } from "../../text/words.ts";
import { type FlowNode, stepOf, type SymbolGraph } from "./symbol_graph.ts";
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

/** The call paths from any of some nodes to any of others, shortest first. They are found from the callee's end. */
export async function pathsBetween(from: FlowNode[], to: FlowNode[], graph: SymbolGraph): Promise<Found> {
  const isStart = (node: FlowNode): boolean => from.some((whole) => isPartOf(node, whole));
  const { visits, caveats } = await walk(
    to,
    async (node) =>
      isStart(node) && !to.includes(node) ? [] : await graph.usersOf(node, to.includes(node) ? node : to[0]),
  );
  const open = visits.filter(({ node }) => isStart(node)).map((
    visit,
  ) => [{ visit, step: stepOf({ node: visit.node }) }]);
  const paths: FlowStep[][] = [];
  // The distance that is left is known exactly, so the most promising path always ends first.
  const lengthOf = (path: typeof open[number]): number => path.length + path[path.length - 1].visit.distance;
  for (let tries = 0; open.length > 0 && paths.length < MOST_PATHS && tries < MOST_TRIES; tries++) {
    const best = open.reduce((a, path, index) => lengthOf(path) <= lengthOf(open[a]) ? index : a, 0);
    const [path] = open.splice(best, 1);
    const { distance, arrivals } = path[path.length - 1].visit;
    if (distance === 0 && path.length > 1) paths.push(path.map(({ step }) => step));
    else {
      const onward = arrivals.filter(({ from }) => from.distance === 0 || path.every(({ visit }) => visit !== from));
      open.push(
        ...onward.toReversed().map((
          { from: visit, at },
        ) => [...path, { visit, step: stepOf({ node: visit.node, at }) }]),
      );
    }
  }
  if (open.length > 0) caveats.push(`Only the ${paths.length} shortest paths are listed.`);
  const unsure = [...graph.unsure].map(({ id }) => id);
  if (unsure.length > 0) caveats.push(`Not all callers are known of ${listed(unsure)}.`);
  return { paths, folded: 0, caveats };
}

/** The flow down from some nodes to the services and routes that it touches. Where it touches none, all of it. */
export async function flowFrom(from: FlowNode[], graph: SymbolGraph): Promise<Found> {
  const { visits, caveats } = await walk(from, (node) => graph.usedBy(node));
  const ends = visits.filter(({ node, distance }) => (node.route && distance > 0) || graph.servicesOf(node).length > 0);
  const kept = new Set(ends.length > 0 ? ends.flatMap(trailOf) : visits);
  const children = Map.groupBy(visits.filter((visit) => kept.has(visit)), ({ parent }) => parent);
  const leaves: Visit[] = [];
  const stack = children.get(undefined)?.toReversed() ?? [];
  for (let visit = stack.pop(); visit; visit = stack.pop()) {
    if (!children.has(visit)) leaves.push(visit);
    stack.push(...children.get(visit)?.toReversed() ?? []);
  }
  const shown = new Set(leaves.toSorted((a, b) => a.distance - b.distance).slice(0, MOST_FLOW_PATHS));
  if (shown.size < leaves.length) {
    caveats.push(`Only the ${shown.size} shortest of ${leaves.length} branches are listed.`);
  }
  const unsure = [...kept].filter(({ node }) => graph.unsure.has(node)).map(({ node }) => node.id);
  if (unsure.length > 0) {
    caveats.push(`Some calls or requests cannot be followed, in ${listed(unsure)}.`);
  }
  const withServices = (visit: Visit): FlowStep => {
    const services = graph.servicesOf(visit.node);
    return { ...stepOf(visit), ...services.length > 0 && { services } };
  };
  const paths = leaves.filter((leaf) => shown.has(leaf)).map((leaf) => trailOf(leaf).reverse().map(withServices));
  return { paths, folded: visits.length - kept.size, caveats };
}
