import { isServing, sidesOf } from "./sides.ts";
import type { Part, Tree } from "./tree.ts";
import type { Tier } from "./types.ts";

/** The first five add up scores, and the last two count modules. */
const MEASURES = ["client", "server", "shared", "neither", "all", "serving", "routing"] as const;
type Measure = typeof MEASURES[number];

/** How much of the client and of the server each part of a tree holds. Scripts and migrations weigh nothing. */
export class Weights {
  readonly #sides;
  readonly #known = new Map<Part, Record<Measure, number>>();

  constructor(private readonly tree: Tree) {
    this.#sides = sidesOf(tree.root.modules, tree.edges);
  }

  of(part: Part): Record<Measure, number> {
    return this.#known.getOrInsertComputed(part, () => {
      const sums = { client: 0, server: 0, shared: 0, neither: 0, all: 0, serving: 0, routing: 0 };
      for (const child of part.children) for (const key of MEASURES) sums[key] += this.of(child)[key];
      const [module] = part.modules;
      const side = part.kind === "file" && this.#sides.get(module.id);
      if (!side) return sums;
      const counts = { serving: Number(isServing(module)), routing: module.serves ? 1 : 0 };
      return { ...sums, ...counts, [side]: part.score, all: part.score };
    });
  }

  /** Code that both sides use leans to the server, which keeps it below its users. */
  tierOf(part: Part): Tier {
    const { client, server, shared } = this.of(part);
    return client > server + shared / 2 ? "client" : "server";
  }

  /** The part's share of the whole tree. */
  share(part: Part, measure: Measure): number {
    return this.of(part)[measure] / (this.of(this.tree.root)[measure] || 1);
  }

  /** Its share of its tier. Routes are often thin, so holding many of them counts too. */
  inTier(part: Part): number {
    if (this.tierOf(part) === "client") return this.share(part, "client");
    const [own, whole] = [this.of(part), this.of(this.tree.root)];
    return Math.max((own.server + own.shared) / (whole.server + whole.shared || 1), this.share(part, "serving") / 4);
  }
}
