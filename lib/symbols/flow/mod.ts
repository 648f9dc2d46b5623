import type { FurtherCall, Trace } from "../../protocol/flow.ts";
import type { Impact } from "../../protocol/symbols.ts";
import { listed } from "../../text/words.ts";
import type { Calls } from "../calls.ts";
import type { Lookup } from "../lookup.ts";
import type { Boundary } from "./boundary.ts";
import { impactOfNodes } from "./impact.ts";
import { type FlowNode, routeNode, SymbolGraph, symbolNode } from "./symbol_graph.ts";
import { flowFrom, pathsBetween } from "./trace.ts";
import { walk } from "./walk.ts";
import { requireRoutes } from "../../protocol/routes.ts";
import { isRouteName } from "../../protocol/system.ts";

/** The questions that are walks over the symbol graph. An instance answers one. */
export class FlowQuery {
  readonly #graph: SymbolGraph;

  constructor(private readonly lookup: Lookup, private readonly calls: Calls, private readonly boundary: Boundary) {
    this.#graph = new SymbolGraph(lookup.workspace, calls, boundary);
  }

  async impact(typed: string): Promise<Impact> {
    const targets = await this.#find(typed);
    const [impact, own] = await Promise.all([
      impactOfNodes(targets, this.#graph, this.boundary, this.lookup.workspace.index),
      this.#caveatsOf(targets[0]),
    ]);
    return { ...impact, caveats: [...own, ...impact.caveats] };
  }

  async trace(from: string, to?: string): Promise<Trace> {
    const [starts, ends] = await Promise.all([this.#find(from), to === undefined ? undefined : this.#find(to)]);
    const found = ends ? await pathsBetween(starts, ends, this.#graph) : await flowFrom(starts, this.#graph);
    const own = ends ? this.lookup.workspace.userCaveats([ends[0].file]) : [];
    const mayCrossHttp = ends &&
      (found.paths.length === 0 || found.paths.some((path) => path.slice(1).some(({ kind }) => kind === "route")));
    const caveats = [...own, ...found.caveats, ...mayCrossHttp ? this.boundary.caveats : []];
    return { from: starts[0].id, ...ends && { to: ends[0].id }, ...found, caveats };
  }

  /** Adds to a direct answer the callers of callers, or the callees of callees, down to the `depth`th step. */
  async deepen<Direct extends { caveats: string[] }>(
    direct: Direct,
    typed: string,
    direction: "callers" | "callees",
    depth: number,
  ): Promise<Direct & { further: FurtherCall[] }> {
    const found = await this.#find(typed);
    const starts = direction === "callees" ? await Promise.all(found.map((node) => this.#handlerOr(node))) : found;
    const next = (node: FlowNode): ReturnType<SymbolGraph["usedBy"]> =>
      direction === "callers" ? this.#graph.usersOf(node, starts[0]) : this.#graph.usedBy(node);
    const { visits, caveats } = await walk(starts, next, depth);
    const further = visits.flatMap(({ node, at, distance, parent }) =>
      parent && distance > 1 ? [{ symbol: node.id, distance, via: parent.node.id, ...at && { line: at.line } }] : []
    );
    return { ...direct, further, caveats: [...direct.caveats, ...caveats] };
  }

  /** One symbol, or every route of a name. */
  async #find(typed: string): Promise<FlowNode[]> {
    if (isRouteName(typed)) return requireRoutes(this.boundary, typed).map(routeNode);
    return [symbolNode(await this.lookup.symbol(typed))];
  }

  /** A route's callees are those of its handler, so the step from one to the other does not count. */
  async #handlerOr(node: FlowNode): Promise<FlowNode> {
    const handler = node.route?.handler;
    const symbol = handler && await this.calls.symbolNamed(handler.file, handler.name);
    return symbol ? symbolNode(symbol) : node;
  }

  async #caveatsOf({ symbol }: FlowNode): Promise<string[]> {
    if (!symbol) return [];
    const { sites, unresolved, caveats } = await this.calls.callers(symbol);
    const doubtful = new Set(unresolved.map(({ file }) => file)).difference(new Set(sites.map(({ file }) => file)));
    return doubtful.size > 0
      ? [`It may also be used by ${listed(doubtful)}, where the types do not tell.`, ...caveats]
      : caveats;
  }
}
