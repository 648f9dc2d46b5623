import { edgesBetween, membership, modulesOf } from "../protocol/groups.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import type { Edge, Module } from "../protocol/graph.ts";
import type { ImportLine, Why } from "../protocol/symbols.ts";
import { hasSymbols, type Readers } from "./readers.ts";
import { Lines } from "../text/lines.ts";
import { listed } from "../text/words.ts";
import type { Workspace } from "../languages/workspace.ts";

const MOST_CHAINS = 5;

/** The lines behind some edges that leave one file. */
async function linesOf(file: string, edges: Edge[], workspace: Workspace, readers: Readers): Promise<ImportLine[]> {
  const kinds = new Map(edges.map(({ to, kind }) => [to, kind]));
  const found = (await readers.summary(workspace, file)).imports.flatMap(
    ({ specifier, uses, reexports, line, snippet, typeOnly }) => {
      const names = [...new Set([...uses, ...reexports.map(({ name }) => name)])];
      const targets = workspace.targetsOf(file, specifier).filter((to) => kinds.has(to));
      // The graph knows what the compiler erases. Only where one specifier is imported both ways does the syntax decide.
      const linked = new Set(
        workspace.importsOf(file).filter((one) => one.specifier === specifier).map(({ kind }) => kind),
      );
      const isErased = linked.has("type") && (typeOnly || linked.size === 1);
      return targets.map((to): ImportLine => ({ file, line, to, names, typeOnly: isErased, snippet }));
    },
  );
  // Some edges take no name, such as a glob or a worker's URL, so only the graph knows their lines.
  for (const { to } of found) kinds.delete(to);
  const lines = new Lines((await workspace.source(file)).text);
  for (const { target, line = 1 } of workspace.importsOf(file)) {
    if (target.type !== "file" || !kinds.has(target.path)) continue;
    found.push({
      file,
      ...lines.placeOfLine(line),
      to: target.path,
      names: [],
      typeOnly: kinds.get(target.path) === "type",
    });
    kinds.delete(target.path);
  }
  return found.sort((a, b) => a.line - b.line);
}

/** A few of the shortest chains, which differ in their last import or else as near to it as they can. */
function shortestChains(sources: Module[], to: string, index: GraphIndex): Edge[][] {
  const arrivals = new Map<string, Edge[]>(sources.map(({ id }) => [id, []]));
  const inTarget = membership(index, to);
  let ends: Edge[] = [];
  for (let ring = [...arrivals.keys()]; ring.length > 0 && ends.length === 0;) {
    const edges = ring.flatMap((file) => index.imports(file)).filter((edge) => !arrivals.has(edge.to));
    const next = Map.groupBy(edges, (edge) => edge.to);
    for (const [file, into] of next) arrivals.set(file, into);
    ends = edges.filter((edge) => inTarget(edge.to));
    ring = [...next.keys()];
  }
  let chains = ends.slice(0, MOST_CHAINS).map((edge) => [edge]);
  for (;;) {
    const options = chains.map((chain) => arrivals.get(chain[chain.length - 1].from) ?? []);
    if (!options[0]?.length) return chains.map((chain) => chain.reverse());
    const branches = chains.flatMap((chain, at) =>
      options[at].slice(1, 1 + MOST_CHAINS - chains.length).map((edge) => [...chain, edge])
    );
    chains.forEach((chain, at) => chain.push(options[at][0]));
    chains = [...chains, ...branches].slice(0, MOST_CHAINS);
  }
}

/** Says which of the sources use a target though they do not import it, as a template does with a global tag. */
async function unlinkedCaveats(
  sources: Module[],
  targets: Module[],
  workspace: Workspace,
  readers: Readers,
): Promise<string[]> {
  const users = new Set<string>();
  for (const { id } of targets.filter(({ id }) => hasSymbols(id))) {
    const reader = await readers.of(id);
    const uses = reader.dependsWithoutEdge ? await reader.usersWithoutEdge?.(id, workspace) : undefined;
    for (const { file } of uses ?? []) users.add(file);
  }
  const files = sources.map(({ id }) => id).filter((id) => users.has(id));
  return files.length > 0 ? [`A template uses it with no import, in ${listed(files)}.`] : [];
}

/** The imports that make one file, folder or group depend on another. */
export async function why(from: string, to: string, workspace: Workspace, readers: Readers): Promise<Why> {
  if (from === to) throw new Error(`Cannot tell why "${from}" depends on itself: name two different parts`);
  const { index } = workspace;
  const edges = edgesBetween(index, from, to);
  const inTarget = membership(index, to);
  const apart = modulesOf(index, from).filter(({ id }) => !inTarget(id));
  const own = apart.length > 0 ? apart : modulesOf(index, from);
  const chains = edges.length > 0 ? [] : shortestChains(own, to, index);
  await readers.summaries(workspace, [...new Set([...edges, ...chains.flat()].map((edge) => edge.from))]);
  const imports = await Promise.all(
    [...Map.groupBy(edges, (edge) => edge.from)].map(([file, leaving]) => linesOf(file, leaving, workspace, readers)),
  );
  const step = async (edge: Edge): Promise<ImportLine> => {
    const lines = await linesOf(edge.from, [edge], workspace, readers);
    return lines.find(({ typeOnly }) => !typeOnly) ?? lines[0];
  };
  // Where no import is direct, any module that `from` reaches may hide a chain.
  const sources = edges.length > 0
    ? own
    : [...index.dependenciesOf(own.map(({ id }) => id))].flatMap((id) => index.module(id) ?? []);
  const targets = modulesOf(index, to);
  const unlinked = edges.length + chains.length === 0
    ? await unlinkedCaveats(sources, targets, workspace, readers)
    : [];
  return {
    caveats: [...workspace.dependencyCaveats(sources, targets), ...unlinked],
    from,
    to,
    imports: imports.flat(),
    chains: await Promise.all(chains.map((chain) => Promise.all(chain.map(step)))),
  };
}
