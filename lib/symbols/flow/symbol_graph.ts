import type { Workspace } from "../../languages/workspace.ts";
import type { FlowStep } from "../../protocol/flow.ts";
import { Handlers, holds } from "../../protocol/routes.ts";
import { type Place, type Route, routeName } from "../../protocol/system.ts";
import type { Callees, CodeSymbol, Site } from "../../protocol/symbols.ts";
import type { Calls } from "../calls.ts";
import { idOf } from "../lookup.ts";
import type { Boundary } from "./boundary.ts";
import { declarationTest } from "./declared_names.ts";

/** A symbol, a route, or with neither the top-level code of a module. */
export interface FlowNode extends Place {
  id: string;
  symbol?: CodeSymbol;
  route?: Route;
}

/** One node's use of another, seen from either end. */
export interface Hop {
  node: FlowNode;
  at?: Place;
}

export function symbolNode(symbol: CodeSymbol): FlowNode {
  return { id: idOf(symbol), file: symbol.file, line: symbol.line, symbol };
}

export function routeNode(route: Route): FlowNode {
  return { id: routeName(route), file: route.file, line: route.line, route };
}

function moduleNode(file: string): FlowNode {
  return { id: file, file, line: 1 };
}

export function stepOf({ node: { id, file, line, symbol, route }, at }: Hop): FlowStep {
  const kind = symbol ? "symbol" : route ? "route" : "module";
  return { kind, symbol: id, file, line, ...at && { at: { file: at.file, line: at.line } } };
}

function isType({ kind }: CodeSymbol): boolean {
  return kind === "interface" || kind === "type";
}

/** Calls, references and HTTP connections as one graph, filled as it is walked. It serves one question. */
export class SymbolGraph {
  /** The nodes whose neighbours are not all known. */
  readonly unsure = new Set<FlowNode>();
  readonly #unresolved = new Map<FlowNode, Callees["unresolved"]>();
  readonly #declarationTests = new Map<string | undefined, ReturnType<typeof declarationTest>>();
  readonly #handlers: Handlers;
  readonly #requests: Map<string, { route: Route; at: Place }[]>;
  readonly #unknownRequests: Place[];
  readonly #serviceUses: Map<string, { name: string; at: Place }[]>;

  constructor(
    private readonly workspace: Workspace,
    private readonly calls: Calls,
    { routes, services, unresolved }: Boundary,
  ) {
    this.#unknownRequests = unresolved;
    this.#handlers = new Handlers({ routes });
    const requests = routes.flatMap((route) => route.clients.map((at) => ({ route, at })));
    this.#requests = Map.groupBy(requests, ({ at }) => at.file);
    const uses = services.flatMap(({ name, uses }) => uses.map((at) => ({ name, at })));
    this.#serviceUses = Map.groupBy(uses, ({ at }) => at.file);
  }

  /** What uses a node. `target` is the node that the walk began at, for which every kind of use counts. */
  async usersOf(node: FlowNode, target: FlowNode): Promise<Hop[]> {
    const { symbol, route, file } = node;
    if (route) return (await Promise.all(route.clients.map((at) => this.#holdersOf(at)))).flat();
    if (!symbol) {
      const importers = this.workspace.index.importers(file).filter(({ kind }) => kind !== "type");
      return importers.map(({ from }) => ({ node: moduleNode(from) }));
    }
    // A function is not run by a type that names it.
    const isData = target.symbol && (isType(target.symbol) || target.symbol.kind === "property");
    if (node !== target && isType(symbol) && !isData) return [];
    const { sites, isWhole } = await this.calls.usesOf(symbol);
    const routes = this.#handlers.named(symbol.file, symbol.name);
    if (!isWhole && routes.length === 0) this.unsure.add(node);
    const calls = sites.filter(({ kind }) => kind !== "reference");
    // Most references to a class only name it as a type.
    const followed = node !== target && symbol.kind === "class" && calls.length > 0 ? calls : sites;
    const hops = (await Promise.all(followed.map((site) => this.#holdersOf(site)))).flat();
    // What nothing calls by name, such as a component's `render`, runs when its container is used.
    const container = node !== target && sites.length + routes.length === 0
      ? await this.#containerOf(symbol)
      : undefined;
    return [...routes.map((one) => ({ node: routeNode(one) })), ...hops, ...container ? [{ node: container }] : []];
  }

  /** What a node calls, passes on or requests, in the order of its code. */
  async usedBy(node: FlowNode): Promise<Hop[]> {
    const { symbol, route } = node;
    const handler = route?.handler;
    const named = handler && await this.calls.symbolNamed(handler.file, handler.name);
    if (named) return [{ node: symbolNode(named) }];
    const range = symbol ?? handler;
    if (!range) return [];
    const { sites: direct, indirect, unresolved, caveats } = await this.calls.calleesIn(range);
    const sites = [...direct, ...indirect];
    this.#unresolved.set(node, unresolved);
    if (caveats.length > 0 || this.#unknownRequests.some((at) => holds(range, at))) this.unsure.add(node);
    const called = await Promise.all(
      sites.filter(({ target }) => !holds(range, target) && !isType(target)).map(async (at) => {
        const constructor = at.kind === "new" ? await this.calls.constructorOf(at.target) : at.target;
        return constructor ? [{ node: symbolNode(constructor), at }] : [];
      }),
    );
    const requested = this.#requests.get(range.file)?.filter(({ at }) => holds(range, at)) ?? [];
    return [...called.flat(), ...requested.map(({ route, at }) => ({ node: routeNode(route), at }))]
      .sort((a, b) => a.at.line - b.at.line);
  }

  /**
   * Whether a node that `usedBy` was asked about may call more of the repo's code. A call that has no known target
   * cannot if it goes to a service, or to a method of a name that the repo does not declare.
   */
  async mayCallMore(node: FlowNode): Promise<boolean> {
    if (this.unsure.has(node)) return true;
    for (const { file, line, name } of this.#unresolved.get(node) ?? []) {
      if (this.#serviceUses.get(file)?.some(({ at }) => at.line === line)) continue;
      const [method, language] = [/\.([\w$]+)$/.exec(name)?.[1], this.workspace.index.module(file)?.language];
      if (!method) return true;
      const isDeclared = this.#declarationTests.getOrInsertComputed(
        language,
        () => declarationTest(language, this.workspace),
      );
      if ((await isDeclared)(method)) return true;
    }
    return false;
  }

  servicesOf({ symbol, route }: FlowNode): string[] {
    const range = symbol ?? (route?.handler?.name === undefined ? route?.handler : undefined);
    const uses = range ? this.#serviceUses.get(range.file)?.filter(({ at }) => holds(range, at)) : undefined;
    return [...new Set(uses?.map(({ name }) => name))];
  }

  async #containerOf({ file, name }: CodeSymbol): Promise<FlowNode | undefined> {
    const container = await this.calls.symbolNamed(file, name.split(".").slice(0, -1).join("."));
    return container && symbolNode(container);
  }

  /** The innermost symbol around a place, or the routes whose nameless handler lies closer around it. */
  async #holdersOf(at: Place | Site): Promise<Hop[]> {
    const symbol = "kind" in at
      ? await this.calls.symbolNamed(at.file, at.enclosing)
      : await this.calls.symbolAround(at);
    const routes = this.#handlers.around(at).filter(({ handler }) =>
      handler && handler.name === undefined && !(symbol?.local && holds(handler, symbol))
    );
    const nodes = routes.length > 0 ? routes.map(routeNode) : [symbol ? symbolNode(symbol) : moduleNode(at.file)];
    return nodes.map((node) => ({ node, at }));
  }
}
