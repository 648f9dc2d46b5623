import { stronglyConnected } from "../protocol/cycles.ts";
import type { Edge, Module } from "../protocol/graph.ts";
import type { Linker } from "../languages/language.ts";

/** How many modules that nothing imports are tried as entry points. Each try is a search of the graph. */
const ROOTS_TRIED = 12;
/** The share of the source that such a module must be the first to reach. */
const LEAST_SHARE = 0.1;
const LEAST_MODULES = 3;
const MAX_ENTRY_POINTS = 20;
/** Ranking one costs a search of the graph. */
const MAX_RANKED = 300;

/** How much of the source each module reaches at run time. Modules are numbered, since many searches are made. */
class Reachability {
  readonly #numbers: Map<string, number>;
  readonly #next: number[][];

  constructor(private readonly ids: string[], edges: Edge[]) {
    this.#numbers = new Map(ids.map((id, number) => [id, number]));
    this.#next = ids.map(() => []);
    for (const { from, to, kind } of edges) {
      const [start, end] = [this.#numbers.get(from), this.#numbers.get(to)];
      if (start !== undefined && end !== undefined && kind !== "type") this.#next[start].push(end);
    }
  }

  /** Those of the ids that are source, the farthest-reaching first. */
  sort(ids: string[]): string[] {
    return ids.filter((id) => this.#numbers.has(id))
      .map((id) => ({ id, size: this.#mark([id], new Uint8Array(this.ids.length)) }))
      .sort((a, b) => b.size - a.size).map(({ id }) => id);
  }

  /** The modules that nothing imports and that each open up much that the known entry points do not reach. */
  otherStarts(known: string[]): string[] {
    const seen = new Uint8Array(this.ids.length);
    const least = Math.max(LEAST_MODULES, this.ids.length * LEAST_SHARE);
    const starts: string[] = [];
    for (let left = this.ids.length - this.#mark(known, seen); left >= least;) {
      const [best] = this.#deepestRoots(seen).map((id) => ({ id, size: this.#mark([id], seen.slice()) })).sort((a, b) =>
        b.size - a.size
      );
      if (!best || best.size < least) break;
      starts.push(best.id);
      left -= this.#mark([best.id], seen);
    }
    return starts;
  }

  /** The longest chain below a module takes one pass to find for all, and hints at how much it reaches. */
  #deepestRoots(seen: Uint8Array): string[] {
    const unseen = [...this.ids.keys()].filter((number) => !seen[number]);
    const depths = new Uint32Array(this.ids.length);
    for (const component of stronglyConnected(unseen, (number) => this.#next[number].filter((to) => !seen[to]))) {
      const below = component.flatMap((number) => this.#next[number]).reduce(
        (most, to) => Math.max(most, depths[to]),
        0,
      );
      for (const number of component) depths[number] = below + component.length;
    }
    const imported = new Set(this.#next.flat());
    return unseen.filter((number) => !imported.has(number)).sort((a, b) => depths[b] - depths[a])
      .slice(0, ROOTS_TRIED).map((number) => this.ids[number]);
  }

  /** Marks what the starts reach, and returns how many modules were not marked before. */
  #mark(starts: string[], seen: Uint8Array): number {
    const queue = starts.flatMap((id) => this.#numbers.get(id) ?? []).filter((number) => !seen[number]);
    for (const number of queue) seen[number] = 1;
    for (let at = 0; at < queue.length; at++) {
      for (const to of this.#next[queue[at]]) {
        if (!seen[to]) queue.push(to);
        seen[to] = 1;
      }
    }
    return queue.length;
  }
}

/**
 * The source modules where programs and libraries start. The root package's come first, then other main entries, then
 * subpaths, each by how much of the source they reach.
 */
export function rankEntryPoints(
  stated: ReturnType<Linker["entryPoints"]>[],
  modules: Module[],
  edges: Edge[],
): string[] {
  const sources = modules.filter(({ language, role }) => language && role === "source").map(({ id }) => id);
  const reachability = new Reachability(sources, edges);
  const [root, mains, subpaths] = (["root", "mains", "subpaths"] as const)
    .map((tier) => stated.flatMap((tiers) => [...new Set(tiers[tier])].slice(0, MAX_RANKED)));
  const others = reachability.otherStarts([...new Set([...root, ...mains, ...subpaths])]);
  const ranked = [root, [...mains, ...others], subpaths].flatMap((paths) => reachability.sort(paths));
  return [...new Set(ranked)].slice(0, MAX_ENTRY_POINTS);
}
