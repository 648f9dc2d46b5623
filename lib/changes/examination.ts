import type { RuleCheck } from "../graph/mod.ts";
import type { CodeError } from "../languages/language.ts";
import type { ChangedExport, Depth } from "../protocol/changes.ts";
import type { Symbols } from "../symbols/mod.ts";
import { type LiveSystem, mayServe } from "../system/mod.ts";
import type { Comparison, Found } from "./comparison.ts";
import { changedExports, withUntouchedCallers } from "./exports.ts";
import { newErrors } from "./findings/breaks.ts";
import { uncheckedCallersFound } from "./findings/callers.ts";
import { environmentFound } from "./findings/environment.ts";
import { packagesFound } from "./findings/packages.ts";
import { publicApiFound } from "./findings/public_api.ts";
import { routesFound } from "./findings/routes.ts";
import { schemasFound } from "./findings/schemas.ts";
import { mayAddService, servicesFound } from "./findings/services.ts";
import { structureFound } from "./findings/structure.ts";
import { testsByImports, testsBySymbols } from "./findings/tests.ts";
import { unusedFound } from "./findings/unused.ts";
import { Queries } from "./queries.ts";
import { once } from "../async/serial.ts";

/** Each is a search by the compiler. */
const MAX_SEARCHES = 100;

export interface Sources {
  symbols: Symbols;
  rules: RuleCheck;
  system: LiveSystem;
}

/** Runs the checks on one comparison, each at most once and only when a depth needs it. */
export class Examination {
  readonly #queries = new Queries();
  readonly #withCallers = new Map<ChangedExport, Promise<ChangedExport>>();
  readonly #structure = once(() => this.#examineStructure());
  readonly #routes = once(() => this.#examineRoutes());
  readonly #rest = once(() => this.#examineRest());
  readonly #changedExports = once(() => changedExports(this.comparison, this.sources.symbols, this.#queries));
  readonly #newErrors = once(() => this.#examineErrors());

  constructor(readonly comparison: Comparison, private readonly sources: Sources) {}

  /** Whether some check could not be made, so that asking again may find more. */
  get hasFailed(): boolean {
    return this.#queries.hasFailed;
  }

  async found(depth: Depth): Promise<Found[]> {
    if (depth === "structure") return [...await this.#structure(), testsByImports(this.comparison)];
    const parts = [this.#structure(), this.#newErrors().then(({ found }) => [found]), this.#routes()];
    if (depth !== "breaks") parts.push(this.#rest(), this.#exports(depth).then((exports) => [{ exports }]));
    return [...(await Promise.all(parts)).flat(), { caveats: this.#queries.caveats() }];
  }

  async #examineRoutes(): Promise<Found[]> {
    const { comparison, sources: { system } } = this;
    const serves = [comparison.now, comparison.before].some(({ graph }) => mayServe(graph));
    const checked = { checked: ["services"] };
    if (!serves && !mayAddService(comparison)) return [checked];
    return await this.#queries.ask("Routes and services", async () => {
      // The work tree comes last, since that is what the next question will be about.
      const before = await system.of(comparison.before, comparison.overlay);
      const now = await system.of(comparison.now);
      return [...routesFound(before, now, comparison), servicesFound(before, now), checked];
    }) ?? [{ failed: ["routes"] }];
  }

  async #examineStructure(): Promise<Found[]> {
    const { comparison } = this;
    const structure = await structureFound(comparison, this.sources.rules);
    const packages = packagesFound(comparison, structure.flatMap(({ newPackages = [] }) => newPackages));
    return [...structure, schemasFound(comparison), packages, await environmentFound(comparison)];
  }

  async #examineErrors(): Promise<{ errors: CodeError[]; found: Found }> {
    const check = () => newErrors(this.comparison, this.#changedExports(), this.sources.symbols);
    return await this.#queries.ask("Errors", check) ?? { errors: [], found: { failed: ["errors"] } };
  }

  async #examineRest(): Promise<Found[]> {
    const { comparison, sources: { symbols } } = this;
    const changed = await this.#changedExports();
    const [api = {}, unused = {}, exports] = await Promise.all([
      this.#queries.ask("Public APIs", () => publicApiFound(comparison, changed, symbols)),
      this.#queries.ask("Unused code", () => unusedFound(comparison, changed, symbols)),
      this.#exports("findings"),
    ]);
    const tests = () => testsBySymbols(comparison, exports, unused.unused ?? [], symbols, this.#queries);
    const tested = await this.#queries.ask("Tests", tests) ?? testsByImports(comparison);
    return [api, unused, uncheckedCallersFound(exports, (await this.#newErrors()).errors), tested];
  }

  /** A change that keeps the signature, or only adds options to it, asks nothing of callers, so only `callers` finds them. */
  async #exports(depth: Depth): Promise<ChangedExport[]> {
    const exports = await this.#changedExports();
    const isWanted = ({ change, kind }: ChangedExport): boolean =>
      change === "removed" ||
      (depth === "callers" ? change !== "added" : change === "signature" && (kind === "function" || kind === "method"));
    const searched = new Set(this.#queries.first(exports.filter(isWanted), MAX_SEARCHES, "changed export"));
    const search = async (changed: ChangedExport): Promise<ChangedExport> => {
      // Only the uses of what is gone are read from the errors, so the other searches need not wait for them.
      const errors = changed.change === "removed" ? (await this.#newErrors()).errors : [];
      return await withUntouchedCallers(changed, errors, this.comparison, this.sources.symbols, this.#queries);
    };
    return await Promise.all(
      exports.map((one) => searched.has(one) ? this.#withCallers.getOrInsertComputed(one, search) : one),
    );
  }
}
