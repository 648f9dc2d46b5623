import type { EntryPoint, FlowStep } from "../../protocol/flow.ts";
import type { GraphIndex } from "../../protocol/graph_index.ts";
import type { Impact } from "../../protocol/symbols.ts";
import { compareText, listed } from "../../text/words.ts";
import type { Boundary } from "./boundary.ts";
import { type FlowNode, stepOf, type SymbolGraph } from "./symbol_graph.ts";
import { trailOf, type Visit, walk } from "./walk.ts";

/** A walk goes against the calls, so each visit has the line at which it uses the one before. */
function pathFrom(visit: Visit): FlowStep[] {
  const trail = trailOf(visit);
  return trail.map(({ node }, index) => stepOf({ node, at: trail[index - 1]?.at }));
}

/** Every route that was reached, and the nearest way in through each other file that is loaded from outside. */
function entryPointsAmong(visits: Visit[], { loaded, routes }: Boundary, index: GraphIndex): EntryPoint[] {
  const starts = new Set(loaded).difference(new Set(routes.map(({ handler }) => handler?.file)));
  // What other source uses is not the way in: its user is.
  const sources = visits.filter(({ node }) => index.module(node.file)?.role === "source");
  const used = new Set(
    sources.flatMap((visit) => visit.arrivals.map(({ from }) => from).filter((from) => from !== visit)),
  );
  return sources.flatMap((visit): EntryPoint[] => {
    const { id, file, route, symbol } = visit.node;
    if (route) return [{ kind: "route", file, name: id, path: pathFrom(visit) }];
    if (used.has(visit) || !starts.delete(file)) return [];
    return [{ kind: "start", file, name: symbol?.name ?? file, path: pathFrom(visit) }];
  });
}

/** Who is affected by a change to a symbol or route, by calls, references and requests. */
export async function impactOfNodes(
  targets: FlowNode[],
  graph: SymbolGraph,
  boundary: Boundary,
  index: GraphIndex,
): Promise<Impact> {
  const { visits, caveats } = await walk(
    targets,
    (node) => graph.usersOf(node, targets.includes(node) ? node : targets[0]),
  );
  const [{ id: target, symbol }] = targets;
  const users = visits.filter(({ node, distance }) =>
    distance > 0 && !node.id.startsWith(`${target}.`) && !(node.route && !node.route.handler)
  );
  // A route's own declaration may stand in a file that uses nothing, such as a table of URLs.
  const nearest = [
    ...Map.groupBy(users.filter(({ node, at }) => at || !node.route), ({ node, at }) => at?.file ?? node.file),
  ]
    .map(([file, [visit]]) => ({ file, distance: visit.distance, visit }))
    .sort((a, b) => a.distance - b.distance || compareText(a.file, b.file));
  const { tests = [], others = [] } = Object.groupBy(
    nearest,
    ({ file }) => index.module(file)?.role === "test" ? "tests" : "others",
  );
  const unsure = [...graph.unsure].filter((node) => !targets.includes(node)).map(({ id }) => id);
  return {
    target,
    direct: others.filter(({ distance }) => distance === 1).map(({ file }) => ({
      file,
      names: [symbol?.name ?? target],
    })),
    indirect: others.filter(({ distance }) => distance > 1)
      .map(({ file, distance, visit }) => ({ file, distance, via: visit.parent?.node.file ?? file })),
    tests: tests.map(({ file, distance, visit }) => ({ file, distance, path: pathFrom(visit) })),
    entryPoints: entryPointsAmong(visits, boundary, index),
    barrels: [],
    caveats: [
      ...caveats,
      ...unsure.length > 0 ? [`More may reach it through ${listed(unsure)}, not all of whose callers are known.`] : [],
      ...visits.some(({ node }) => node.route) ? boundary.caveats : [],
    ],
  };
}
