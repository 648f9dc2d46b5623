import { isWithin } from "../protocol/paths.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import type { Edge } from "../protocol/graph.ts";
import type { ImportLine, Why } from "../protocol/symbols.ts";
import type { Summaries } from "./summaries.ts";
import { Lines } from "../text/lines.ts";
import type { Workspace } from "../languages/workspace.ts";

const MOST_CHAINS = 5;
const GLOB = /import\.meta\.glob|require\.context|\b(import|require)\(\s*`/;

/** The lines behind some edges that leave one file. */
async function linesOf(file: string, edges: Edge[], workspace: Workspace, summaries: Summaries): Promise<ImportLine[]> {
  const resolutions = workspace.resolutionsOf(file);
  const unexplained = new Map(edges.map((edge) => [edge.to, edge]));
  const targets = new Set(unexplained.keys());
  const found: ImportLine[] = [];
  for (const { specifier, line, snippet, typeOnly, uses, passes } of (await summaries.of(workspace, file)).links) {
    const to = resolutions.get(specifier);
    if (to === undefined || !targets.has(to)) continue;
    unexplained.delete(to);
    found.push({
      file,
      line,
      to,
      names: [...new Set([...uses, ...passes.map(({ name }) => name)])],
      typeOnly,
      snippet,
    });
  }
  // A glob, a worker's URL or a `/// <reference>` is an edge without an import.
  const lines = new Lines((await workspace.script(file)).text);
  for (const { to, kind } of unexplained.values()) {
    const [specifier] = [...resolutions].find(([, target]) => target === to) ?? [];
    const position = specifier === undefined ? lines.text.search(GLOB) : lines.text.indexOf(specifier);
    found.push({ file, ...lines.place(Math.max(0, position)), to, names: [], typeOnly: kind === "type" });
  }
  return found.sort((a, b) => a.line - b.line);
}

/** A few of the shortest chains, which differ in their last import or else as near to it as they can. */
function shortestChains(from: string, to: string, index: GraphIndex): Edge[][] {
  const arrivals = new Map<string, Edge[]>(
    index.modulesIn(from).filter(({ id }) => !isWithin(id, to) || isWithin(from, to)).map(({ id }) => [id, []]),
  );
  let ends: Edge[] = [];
  for (let ring = [...arrivals.keys()]; ring.length > 0 && ends.length === 0;) {
    const edges = ring.flatMap((file) => index.imports(file)).filter((edge) => !arrivals.has(edge.to));
    const next = Map.groupBy(edges, (edge) => edge.to);
    for (const [file, into] of next) arrivals.set(file, into);
    ends = edges.filter((edge) => isWithin(edge.to, to));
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

/** The imports that make one file or folder depend on another. Where one holds the other, the inner is set apart. */
export async function why(from: string, to: string, workspace: Workspace, summaries: Summaries): Promise<Why> {
  if (from === to) throw new Error(`Cannot tell why "${from}" depends on itself: name two different parts`);
  const { index } = workspace;
  const edges = isWithin(to, from)
    ? index.importers(to).filter((edge) => isWithin(edge.from, from))
    : index.imports(from).filter((edge) => isWithin(edge.to, to));
  const chains = edges.length > 0 ? [] : shortestChains(from, to, index);
  await summaries.ofAll(workspace, [...new Set([...edges, ...chains.flat()].map((edge) => edge.from))]);
  const imports = await Promise.all(
    [...Map.groupBy(edges, (edge) => edge.from)].map(([file, leaving]) => linesOf(file, leaving, workspace, summaries)),
  );
  const step = async (edge: Edge): Promise<ImportLine> => {
    const lines = await linesOf(edge.from, [edge], workspace, summaries);
    return lines.find(({ typeOnly }) => !typeOnly) ?? lines[0];
  };
  return {
    from,
    to,
    imports: imports.flat(),
    chains: await Promise.all(chains.map((chain) => Promise.all(chain.map(step)))),
  };
}
