import type { GraphIndex } from "../protocol/graph_index.ts";
import { compareText } from "../text/words.ts";
import { isWithin } from "../protocol/paths.ts";

import type { Impact } from "../protocol/symbols.ts";
import type { EntryPoint, FlowStep } from "../protocol/flow.ts";
import type { Boundary } from "./flow/boundary.ts";
import { routeNode, stepOf } from "./flow/symbol_graph.ts";
import type { Users } from "./users.ts";
import type { Workspace } from "../languages/workspace.ts";
import { routeName } from "../protocol/system.ts";

/** By file, each user with the module one step closer to the target. */
type Reached = Map<string, Impact["indirect"][number]>;

/** Adds the users of the users, a step at a time. `inside` are the modules of the target itself. */
async function spread(reached: Reached, inside: (file: string) => boolean, users: Users): Promise<void> {
  for (let ring = [...reached.keys()].sort(), distance = 2; ring.length > 0; distance++) {
    const next: string[] = [];
    await users.prepare(ring);
    for (const via of ring) {
      for (const { file, barrel } of await users.ofModule(via, false)) {
        if (barrel || reached.has(file) || inside(file)) continue;
        reached.set(file, { file, distance, via });
        next.push(file);
      }
    }
    ring = next.sort();
  }
}

/** The modules from a user to the target. */
function pathFrom(file: string, reached: Reached): FlowStep[] {
  const path: FlowStep[] = [];
  for (let at: string | undefined = file; at; at = reached.get(at)?.via) {
    path.push({ kind: "module", symbol: at, file: at, line: 1 });
  }
  return path;
}

/** The routes that the files handle, and those of the files that are loaded from outside. */
function entryPointsIn(
  files: string[],
  reached: Reached,
  { routes, loaded }: Boundary,
  index: GraphIndex,
): EntryPoint[] {
  const [handled, starts] = [Map.groupBy(routes, ({ file, handler }) => handler?.file ?? file), new Set(loaded)];
  // A loaded file that other source uses, as a Go file of methods is, is not where things start.
  for (const { file, via } of reached.values()) if (index.module(file)?.role === "source") starts.delete(via);
  return files.filter((file) => index.module(file)?.role === "source").flatMap((file): EntryPoint[] => {
    const served = handled.get(file)?.map((route): EntryPoint => {
      const path = [stepOf({ node: routeNode(route) }), ...pathFrom(file, reached)];
      return { kind: "route", file: route.file, name: routeName(route), path };
    });
    return served ?? (starts.has(file) ? [{ kind: "start", file, name: file, path: pathFrom(file, reached) }] : []);
  });
}

/** Who is affected by a change to a file or folder. */
export async function impactOfPath(
  target: string,
  users: Users,
  workspace: Workspace,
  boundary: Boundary,
): Promise<Impact> {
  const { index } = workspace;
  const inside = (file: string): boolean => isWithin(file, target);
  const modules = index.modulesIn(target).map(({ id }) => id);
  const imported = new Set(index.importers(target).map(({ to }) => to));
  const reached: Reached = new Map();
  const names = new Map<string, Set<string>>();
  const barrels = new Set<string>();
  await users.prepare([...imported]);
  for (const module of modules) {
    const uses = imported.has(module) ? await users.ofModule(module, true) : await users.withoutEdge(module);
    for (const { file, name, barrel } of uses) {
      if (inside(file)) continue;
      if (barrel) barrels.add(file);
      else {
        reached.getOrInsert(file, { file, distance: 1, via: module });
        names.getOrInsert(file, new Set()).add(name);
      }
    }
  }
  await spread(reached, inside, users);
  const { tests = [], others = [] } = Object.groupBy(
    [...reached.values()].sort((a, b) => a.distance - b.distance || compareText(a.file, b.file)),
    ({ file }) => index.module(file)?.role === "test" ? "tests" : "others",
  );
  return {
    target,
    direct: others.filter(({ distance }) => distance === 1)
      .map(({ file }) => ({ file, names: [...names.get(file) ?? []].sort() }))
      .sort((a, b) => b.names.length - a.names.length),
    indirect: others.filter(({ distance }) => distance > 1),
    tests: tests.map(({ file, distance }) => ({ file, distance, path: pathFrom(file, reached) })),
    entryPoints: entryPointsIn([...modules, ...others.map(({ file }) => file)], reached, boundary, index),
    barrels: [...barrels].filter((file) => !names.has(file)).sort(),
    caveats: workspace.userCaveats(modules),
  };
}
