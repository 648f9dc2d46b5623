import type { GraphIndex } from "../protocol/graph_index.ts";
import { compareText } from "../text/words.ts";
import { isWithin } from "../protocol/paths.ts";

import type { Impact } from "../protocol/symbols.ts";
import type { EntryPoint } from "../protocol/flow.ts";
import type { Boundary } from "./flow/boundary.ts";
import type { Users } from "./users.ts";
import type { Workspace } from "../languages/workspace.ts";
import { routeName } from "../protocol/system.ts";

/** Each direct user, with the names that it uses. */
type Direct = Map<string, Set<string>>;

type Spread = Pick<Impact, "direct" | "indirect" | "tests">;

/** Goes outwards from the direct users, a step at a time. `inside` are the modules of the target itself. */
async function spread(
  direct: Direct,
  inside: (file: string) => boolean,
  users: Users,
  index: GraphIndex,
): Promise<Spread> {
  const reached = new Map([...direct.keys()].sort().map((file) => [file, { file, distance: 1, via: "" }]));
  for (let ring = [...reached.keys()], distance = 2; ring.length > 0; distance++) {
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
  const all = [...reached.values()].sort((a, b) => a.distance - b.distance || compareText(a.file, b.file));
  const { tests = [], others = [] } = Object.groupBy(
    all,
    ({ file }) => index.module(file)?.role === "test" ? "tests" : "others",
  );
  return {
    direct: others.filter(({ distance }) => distance === 1)
      .map(({ file }) => ({ file, names: [...direct.get(file) ?? []].sort() }))
      .sort((a, b) => b.names.length - a.names.length),
    indirect: others.filter(({ distance }) => distance > 1),
    tests: tests.map(({ file, distance }) => ({ file, distance })),
  };
}

/** The routes that the files handle, and those of the files that are loaded from outside. */
function entryPointsIn(files: string[], { routes, loaded }: Boundary, index: GraphIndex): EntryPoint[] {
  const [handled, starts] = [Map.groupBy(routes, ({ file, handler }) => handler?.file ?? file), new Set(loaded)];
  return files.filter((file) => index.module(file)?.role === "source").flatMap((file): EntryPoint[] =>
    handled.get(file)?.map((route) => ({ kind: "route", file: route.file, name: routeName(route), path: [] })) ??
      (starts.has(file) ? [{ kind: "start", file, name: file, path: [] }] : [])
  );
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
  const [direct, barrels]: [Direct, Set<string>] = [new Map(), new Set()];
  await users.prepare([...imported]);
  for (const module of modules) {
    const uses = imported.has(module) ? await users.ofModule(module, true) : await users.withoutEdge(module);
    for (const { file, name, barrel } of uses) {
      if (inside(file)) continue;
      if (barrel) barrels.add(file);
      else direct.getOrInsert(file, new Set()).add(name);
    }
  }
  const rest = await spread(direct, inside, users, index);
  return {
    target,
    ...rest,
    entryPoints: entryPointsIn(
      [
        ...modules,
        ...[...rest.direct, ...rest.indirect].map(({ file }) => file),
      ],
      boundary,
      index,
    ),
    barrels: [...barrels].filter((file) => !direct.has(file)).sort(),
    caveats: workspace.userCaveats(modules),
  };
}
