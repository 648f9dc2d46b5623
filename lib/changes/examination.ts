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

/** Each is a search by the compiler. */
const MAX_SEARCHES = 100;

export interface Sources {
  symbols: Symbols;
  rules: RuleCheck;
  system: LiveSystem;
}

interface Compiled {
  exports: ChangedExport[];
  errors: CodeError[];
  found: Found;
}

/** Runs the checks on one comparison, each at most once and only when a depth needs it. */
export class Examination {
  readonly #queries = new Queries();
  readonly #withCallers = new Map<ChangedExport, Promise<ChangedExport>>();
  #structure?: Promise<Found[]>;
  #compiled?: Promise<Compiled>;
  #routes?: Promise<Found[]>;
  #rest?: Promise<Found[]>;

  constructor(readonly comparison: Comparison, private readonly sources: Sources) {}

  /** Whether some check could not be made, so that asking again may find more. */
  get hasFailed(): boolean {
    return this.#queries.hasFailed;
  }

  async found(depth: Depth): Promise<Found[]> {
    this.#structure ??= this.#examineStructure();
    if (depth === "structure") return [...await this.#structure, testsByImports(this.comparison)];
    this.#compiled ??= this.#compile();
    this.#routes ??= this.#examineRoutes();
    const compiled = this.#compiled;
    const parts = [this.#structure, compiled.then(({ found }) => [found]), this.#routes];
    if (depth !== "breaks") {
      this.#rest ??= compiled.then((done) => this.#examineRest(done));
      parts.push(this.#rest, compiled.then(async (done) => [{ exports: await this.#exports(done, depth) }]));
    }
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

  async #compile(): Promise<Compiled> {
    const { comparison, sources: { symbols } } = this;
    const exports = await changedExports(comparison, symbols, this.#queries);
    const { errors = [], found = { failed: ["errors"] } } =
      await this.#queries.ask("Errors", () => newErrors(comparison, exports, symbols)) ?? {};
    return { exports, errors, found };
  }

  async #examineRest(compiled: Compiled): Promise<Found[]> {
    const { comparison, sources: { symbols } } = this;
    const [api = {}, unused = {}, exports] = await Promise.all([
      this.#queries.ask("Public APIs", () => publicApiFound(comparison, compiled.exports, symbols)),
      this.#queries.ask("Unused code", () => unusedFound(comparison, compiled.exports, symbols)),
      this.#exports(compiled, "findings"),
    ]);
    const tests = () => testsBySymbols(comparison, exports, unused.unused ?? [], symbols, this.#queries);
    const callers = uncheckedCallersFound(exports, compiled.errors);
    return [api, unused, callers, await this.#queries.ask("Tests", tests) ?? testsByImports(comparison)];
  }

  /** A change that keeps the signature, or only adds options to it, asks nothing of callers, so only `callers` finds them. */
  #exports({ exports, errors }: Compiled, depth: Depth): Promise<ChangedExport[]> {
    const isWanted = ({ change, kind }: ChangedExport): boolean =>
      change === "removed" ||
      (depth === "callers" ? change !== "added" : change === "signature" && (kind === "function" || kind === "method"));
    const searched = new Set(this.#queries.first(exports.filter(isWanted), MAX_SEARCHES, "changed export"));
    const search = (changed: ChangedExport): Promise<ChangedExport> =>
      withUntouchedCallers(changed, errors, this.comparison, this.sources.symbols, this.#queries);
    return Promise.all(
      exports.map((one) => searched.has(one) ? this.#withCallers.getOrInsertComputed(one, search) : one),
    );
  }
}
