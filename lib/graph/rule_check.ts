import { setImmediate } from "node:timers/promises";
import type { Rules } from "../protocol/changes.ts";
import { readConfig, type Repo, statusOf } from "../repo/mod.ts";
import type { LiveGraph } from "./live_graph.ts";
import type { Snapshot } from "./snapshot.ts";

const JSON_CONFIG = ".dependency-cruiser.json";
const CODE_CONFIGS = ["js", "cjs", "mjs", "ts", "cts", "mts"].map((ending) => `.dependency-cruiser.${ending}`);

function conversionNotice(file: string): string {
  return `The rules in ${file} are not checked, because loading that file would run it. If you trust it, save it as JSON: ` +
    `node -e "import('./${file}').then((c) => fs.writeFileSync('${JSON_CONFIG}', JSON.stringify(c.default, null, 2)))"`;
}

/** Checks the graph against the repo's .dependency-cruiser.json. */
export class RuleCheck {
  readonly #results = new WeakMap<Snapshot, Promise<Rules>>();

  constructor(private readonly repo: Repo, private readonly graph: LiveGraph) {}

  /** The same object while no file has changed. */
  async current(): Promise<Rules> {
    return await this.of(await this.graph.snapshot());
  }

  /** Judges any state of the repo by the work tree's rules. */
  of(snapshot: Snapshot): Promise<Rules> {
    return this.#results.getOrInsertComputed(snapshot, () => this.#judge(snapshot));
  }

  async #judge(snapshot: Snapshot): Promise<Rules> {
    const exists = (file: string): boolean => statusOf(this.repo, file) !== undefined;
    if (!exists(JSON_CONFIG)) {
      const code = CODE_CONFIGS.find(exists);
      return { violations: [], ...code && { notice: conversionNotice(code) } };
    }
    const [{ Configs }, { readRuleSet }, { violationsOf }] = await Promise.all([
      import("../languages/configs.ts"),
      import("../languages/javascript/rules/rule_set.ts"),
      import("../languages/javascript/rules/violations.ts"),
      // On a large repo this is a long step, so waiting messages go first.
      setImmediate(),
    ]);
    const configs = new Configs((path) => readConfig(this.repo, path));
    const violations = violationsOf(snapshot, readRuleSet(configs, JSON_CONFIG));
    const notice = configs.problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ""}: ${message}`)
      .join("\n");
    return { file: JSON_CONFIG, violations, ...notice && { notice } };
  }
}
