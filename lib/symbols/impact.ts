import type { GraphIndex } from "../protocol/graph_index.ts";
import { compareText, listed } from "../text/words.ts";
import { isWithin } from "../protocol/paths.ts";

import type { Callers, Impact } from "../protocol/symbols.ts";
import { idOf } from "./lookup.ts";
import type { Users } from "./users.ts";
import type { Workspace } from "../languages/workspace.ts";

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

/** Who is affected by a change to a file or folder. */
export async function impactOfPath(target: string, users: Users, workspace: Workspace): Promise<Impact> {
  const { index } = workspace;
  const inside = (file: string): boolean => isWithin(file, target);
  const modules = [...new Set(index.importers(target).map(({ to }) => to))];
  const [direct, barrels]: [Direct, Set<string>] = [new Map(), new Set()];
  await users.prepare(modules);
  for (const module of modules) {
    for (const { file, name, barrel } of await users.ofModule(module, true)) {
      if (inside(file)) continue;
      if (barrel) barrels.add(file);
      else direct.getOrInsert(file, new Set()).add(name);
    }
  }
  const rest = await spread(direct, inside, users, index);
  return {
    target,
    ...rest,
    barrels: [...barrels].filter((file) => !direct.has(file)).sort(),
    caveats: workspace.userCaveats(index.modulesIn(target).map(({ id }) => id)),
  };
}

/** Who is affected by a change to a symbol. Its direct users are the compiler's; the rest is by module. */
export async function impactOfSymbol(
  { symbol, sites, unresolved, caveats }: Callers,
  users: Users,
  index: GraphIndex,
): Promise<Impact> {
  const isRecursion = (file: string, enclosing = ""): boolean =>
    file === symbol.file && `${enclosing}.`.startsWith(`${symbol.name}.`);
  const direct: Direct = new Map(
    sites.filter(({ file, enclosing }) => !isRecursion(file, enclosing)).map((
      { file },
    ) => [file, new Set([symbol.name])]),
  );
  const doubtful = [...new Set(unresolved.map(({ file }) => file))].filter((file) => !direct.has(file));
  const doubt = doubtful.length > 0
    ? [`It may also be used by ${listed(doubtful)}, where the compiler cannot tell what is called.`]
    : [];
  const rest = await spread(direct, () => false, users, index);
  return {
    target: idOf(symbol),
    ...rest,
    barrels: [],
    caveats: [...doubt, ...caveats],
  };
}
