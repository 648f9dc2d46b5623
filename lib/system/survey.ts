import { setImmediate } from "node:timers/promises";
import type { Findings, HttpReader } from "../languages/http/reader.ts";
import type { Language } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import { placeText, type System } from "../protocol/system.ts";
import { count, listed, messageOf } from "../text/words.ts";
import { connect } from "./connect.ts";
import { composeCaveats, mentionsIn } from "./service_configs.ts";
import { servicesOf } from "./services.ts";
import { SourceCache, type View } from "./source_cache.ts";
import type { Update } from "./update.ts";

/** Languages in which servers are written, and that are not read. */
const UNREAD = /\.(rb|rs|java|kt|scala|cs|php|ex)$/;

/** How much is parsed ahead, in characters: of one file, and of all. Some of it will not be needed. */
const MOST_AHEAD = { each: 30_000, all: 1_500_000 };

const NO_FINDINGS = { routes: [], requests: [], uses: [] };

/** What was found in one language. */
type Reading = { findings: Findings } & Pick<View, "consulted" | "unreadable">;

/** The caveats for the code that no reader saw. */
function unsearched(configs: View, product: string[], copies: string[], readings: Reading[]): string[] {
  const submodules = [...configs.text(".gitmodules").matchAll(/^[ \t]*path *= *(.*\S)/gm)].map(([, folder]) => folder);
  const reasons = {
    "too large or unreadable": [...readings, configs].flatMap(({ unreadable }) => [...unreadable]),
    "that looks like a copy of a library": copies,
    "that is a submodule": submodules.filter((folder) => !configs.paths.some((path) => path.startsWith(`${folder}/`))),
    "that language is not read": product.filter((path) => UNREAD.test(path)),
  };
  return Object.entries(reasons).flatMap(([reason, paths]) =>
    paths.length > 0 ? [`Not searched, as ${reason}: ${listed(paths)}.`] : []
  );
}

/** Finds a repo's routes, requests and services. */
export class Survey {
  readonly #cache = new SourceCache();
  /** Each is kept until a file changes that it rests on. */
  readonly #readings = new Map<Language, Reading>();
  readonly #readers = new Map<Language, Promise<HttpReader> | undefined>();
  #hasRun = false;

  /** Uses the time that the first scan takes to parse some files. It ends when a run starts. */
  async parseAhead(root: string, files: string[]): Promise<void> {
    let left = MOST_AHEAD.all;
    for (const file of files) {
      const language = languageOf(file);
      const reader = language && await this.#readerOf(language);
      await setImmediate();
      if (this.#hasRun || left <= 0) return;
      if (reader) left -= this.#cache.deriveAhead(reader.programs, root, file, MOST_AHEAD.each);
    }
  }

  async run(root: string, update: Update): Promise<System> {
    this.#hasRun = true;
    this.#apply(update);
    const { states } = this.#cache;
    const paths = [...states.keys()].sort();
    const product = paths.filter((path) => states.get(path)?.isProduct);
    const readings: Reading[] = [];
    for (const [language, files] of Map.groupBy(product, languageOf)) {
      if (!language) continue;
      readings.push(this.#readings.get(language) ?? await this.#read(language, this.#cache.view(root, paths, files)));
    }
    const findings = readings.map(({ findings }) => findings);
    const system = connect(findings, paths);
    const described = paths.filter((path) => states.get(path)?.isProduct || states.get(path)?.isConfig);
    const configs = this.#cache.view(root, paths, described);
    const services = servicesOf(findings.flatMap(({ uses }) => uses), system.outside, mentionsIn(described, configs));
    const missed = unsearched(configs, product, paths.filter((path) => states.get(path)?.looksCopied), readings);
    const unresolved = system.unresolved.map(placeText);
    const serviceCaveats = [
      ...composeCaveats(described, configs),
      ...findings.flatMap(({ unread }) => unread),
      ...missed,
      ...unresolved.length > 0
        ? [`The host of ${count(unresolved.length, "request")} is unknown: ${listed(unresolved)}.`]
        : [],
    ];
    return { ...system, services, serviceCaveats, caveats: [...system.caveats, ...missed] };
  }

  /** Whether every file was read as the scan saw it, and not in the middle of an edit. */
  isAsScanned(): boolean {
    return this.#cache.isAsScanned();
  }

  #apply(update: Update): void {
    const isListChanged = [...update].some(([file, state]) =>
      state?.isProduct !== this.#cache.states.get(file)?.isProduct
    );
    const outdated = this.#cache.apply(update);
    for (const [language, { consulted }] of this.#readings) {
      if (isListChanged || outdated.some((file) => consulted.has(file))) this.#readings.delete(language);
    }
  }

  #readerOf(language: Language): Promise<HttpReader> | undefined {
    return this.#readers.getOrInsertComputed(language, () => language.http?.());
  }

  async #read(language: Language, view: View): Promise<Reading> {
    const failed = (caveat: string): Findings => ({ ...NO_FINDINGS, caveats: [caveat], unread: [caveat] });
    const what = `routes and requests of ${language.id} files`;
    const findings = await this.#readerOf(language)?.then(({ read }) => read(view))
      .catch((error) => failed(`Cannot read the ${what}: ${messageOf(error)}`)) ?? failed(`The ${what} are not read.`);
    const reading = { findings, consulted: view.consulted, unreadable: view.unreadable };
    this.#readings.set(language, reading);
    return reading;
  }
}
