import type { Rules } from "../protocol/changes.ts";
import { readConfig, type Repo } from "../repo/mod.ts";
import type { LiveGraph } from "./live_graph.ts";
import type { Snapshot } from "./snapshot.ts";

/** Checks the graph against the repo's dependency rules. */
export class RuleCheck {
  readonly #results = new WeakMap<Snapshot, Promise<Rules>>();

  constructor(private readonly repo: Repo, private readonly graph: LiveGraph) {}

  /** The same object while no file has changed. */
  async current(): Promise<Rules> {
    return await this.of(await this.graph.current());
  }

  /** Judges any state of the repo by the work tree's rules. */
  of(snapshot: Snapshot): Promise<Rules> {
    return this.#results.getOrInsertComputed(snapshot, () => this.#check(snapshot));
  }

  async #check({ files, projects }: Snapshot): Promise<Rules> {
    for (const [{ id }, project] of projects.all) {
      if (!project.checkRules) continue;
      const own = [...files].filter(([, { module }]) => module.language === id);
      // Its parsers are not loaded with the graph, which may come from the cache.
      const { Configs } = await import("../languages/configs.ts");
      const configs = new Configs((path) => readConfig(this.repo, path));
      return await project.checkRules(new Map(own.map(([path, { imports }]) => [path, imports])), configs);
    }
    return { violations: [] };
  }
}
