import type { Workspace } from "../languages/workspace.ts";
import type { Edge } from "../protocol/graph.ts";
import { isWithin } from "../protocol/paths.ts";
import { offeredBy } from "./offered.ts";
import type { Readers } from "./readers.ts";
import { Users } from "./users.ts";

/** The edges that leave a path, each led on to the modules that declare the names it takes. */
async function outgoing(path: string, workspace: Workspace, readers: Readers): Promise<Edge[]> {
  const edges = workspace.index.imports(path);
  const offered = await offeredBy([...new Set(edges.map(({ to }) => to))], workspace, readers);
  const led = await Promise.all(edges.map(async (edge) => {
    const { imports } = await readers.summary(workspace, edge.from);
    const homes = imports.filter(({ specifier }) => workspace.targetsOf(edge.from, specifier).includes(edge.to))
      .flatMap(({ uses, reexports }) => [...uses, ...reexports.map(({ name }) => name)])
      .map((name) => offered.get(edge.to)?.find(({ as }) => as === name)?.file ?? edge.to);
    return homes.length > 0 ? homes.map((to) => ({ ...edge, to })) : [edge];
  }));
  return led.flat();
}

/** The edges that enter a path, with the users behind a barrel in its place. A barrel stays if there are none. */
async function incoming(path: string, workspace: Workspace, readers: Readers): Promise<Edge[]> {
  const { index } = workspace;
  const users = new Users(workspace, readers);
  const byTarget = Map.groupBy(index.importers(path), ({ to }) => to);
  await users.prepare([...byTarget.keys()]);
  const edges: Edge[][] = [];
  for (const [to, direct] of byTarget) {
    const { passing = [], using = [] } = Object.groupBy(
      await users.ofModule(to, true),
      ({ barrel }) => barrel ? "passing" : "using",
    );
    const behind = using.flatMap(({ file, by }) => {
      const named = by ? workspace.targetsOf(file, by.specifier) : [];
      return named.includes(to) ? [] : index.imports(file).filter((edge) => named.includes(edge.to));
    });
    const barrels = new Set(passing.map(({ file }) => file)).difference(new Set(using.map(({ file }) => file)));
    edges.push(direct.filter(({ from }) => behind.length === 0 || !barrels.has(from)));
    edges.push(behind.map((edge) => ({ ...edge, to })));
  }
  return edges.flat();
}

/** The edges into and out of a file or folder, as they would be if every name were imported from where it is declared. */
export async function edgesThroughBarrels(path: string, workspace: Workspace, readers: Readers): Promise<Edge[]> {
  const edges = (await Promise.all([outgoing(path, workspace, readers), incoming(path, workspace, readers)])).flat();
  const crossing = edges.filter(({ from, to }) => isWithin(from, path) !== isWithin(to, path));
  return [...Map.groupBy(crossing, ({ from, to }) => `${from}\0${to}`).values()]
    .map((same) => same.find(({ kind }) => kind !== "type") ?? same[0]);
}

/** Some modules, and the barrels that pass on any of their names. */
export async function withBarrels(modules: string[], workspace: Workspace, readers: Readers): Promise<string[]> {
  const users = new Users(workspace, readers, () => false);
  const found = new Set(modules.filter((file) => workspace.index.module(file)));
  for (const file of [...found]) {
    for (const use of await users.ofModule(file, true)) if (use.barrel) found.add(use.file);
  }
  return [...found];
}
