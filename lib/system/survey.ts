import type { Derivation, Findings, HttpReader, Sources } from "../languages/http/reader.ts";
import { languageOf, languageWithId } from "../languages/mod.ts";
import { placeText, type System } from "../protocol/system.ts";
import { hashOf, readSource, Unreadable } from "../repo/mod.ts";
import { count, listed, messageOf } from "../text/words.ts";
import { connect } from "./connect.ts";
import { composeCaveats, mentionsIn } from "./service_configs.ts";
import { servicesOf } from "./services.ts";
import type { FileState, Update } from "./update.ts";

/** Languages in which servers are written, and that are not read. */
const UNREAD = /\.(rb|rs|java|kt|scala|cs|php|ex)$/;

interface Reading {
  findings: Findings;
  unreadable: Set<string>;
  /** The files that it looked at. */
  consulted: Set<string>;
}

/** Finds a repo's routes, requests and services. What it derives from a file is kept until the file changes. */
export class Survey {
  readonly #files = new Map<string, FileState>();
  /** One object for each version of a file, under which its derivations are kept. */
  readonly #keys = new Map<string, { version: string }>();
  /** What was found in each language, until a file changes that it rests on. */
  readonly #readings = new Map<string, Reading>();
  /** A reader keeps the files that it has parsed. */
  readonly #readers = new Map<string, Promise<HttpReader> | undefined>();

  async run(root: string, update: Update): Promise<System> {
    this.#forget(update);
    for (const [path, state] of update) {
      if (state) this.#files.set(path, state);
      else this.#files.delete(path);
    }
    const paths = [...this.#files.keys()].sort();
    const product = paths.filter((path) => this.#files.get(path)?.isProduct);
    const unreadable = new Set<string>();
    const findings: Findings[] = [];
    for (const [language, files] of Map.groupBy(product, (path) => languageOf(path)?.id)) {
      if (!language) continue;
      const reading = this.#readings.get(language) ?? await this.#reading(language, root, paths, files);
      this.#readings.set(language, reading);
      findings.push(reading.findings);
      for (const file of reading.unreadable) unreadable.add(file);
    }
    const system = connect(findings, paths);
    const foreign = product.filter((path) => UNREAD.test(path));
    const described = paths.filter((path) => this.#files.get(path)?.isProduct || this.#files.get(path)?.isConfig);
    const configs = this.#sources(root, paths, described, unreadable);
    const services = servicesOf(
      findings.flatMap(({ uses = [] }) => uses),
      system.outside,
      mentionsIn(described, configs),
    );
    const absent = [...configs.text(".gitmodules").matchAll(/^\s*path\s*=\s*(.*\S)/gm)].map(([, folder]) => folder)
      .filter((folder) => !paths.some((path) => path.startsWith(`${folder}/`)));
    const unsearched = [
      ...unreadable.size > 0 ? [`Not searched, as too large or unreadable: ${listed(unreadable)}.`] : [],
      ...absent.length > 0 ? [`Not searched, as that submodule's files are not listed: ${listed(absent)}.`] : [],
      ...foreign.length > 0 ? [`Not searched, as that language is not read: ${listed(foreign)}.`] : [],
    ];
    const { length: unresolved } = system.unresolved;
    const serviceCaveats = [
      ...composeCaveats(described, configs),
      ...findings.flatMap(({ unread, caveats }) => unread ?? caveats),
      ...unsearched,
      ...unresolved > 0
        ? [`The host of ${count(unresolved, "request")} is unknown: ${listed(system.unresolved.map(placeText))}.`]
        : [],
    ];
    return { ...system, services, serviceCaveats, caveats: [...system.caveats, ...unsearched] };
  }

  /** Whether every file was read as the scan saw it, and not in the middle of an edit. */
  isAsScanned(): boolean {
    return [...this.#keys].every(([file, { version }]) => version === this.#files.get(file)?.version);
  }

  /** Drops what an update outdates, and what was read in the middle of an edit. */
  #forget(update: Update): void {
    const stateOf = (file: string): FileState | undefined =>
      update.has(file) ? update.get(file) : this.#files.get(file);
    const stale = [...this.#keys].filter(([file, { version }]) => version !== stateOf(file)?.version).map(([file]) =>
      file
    );
    for (const file of stale) this.#keys.delete(file);
    const isListChanged = [...update].some(([file, state]) => state?.isProduct !== this.#files.get(file)?.isProduct);
    for (const [language, { consulted }] of this.#readings) {
      if (isListChanged || [...update.keys(), ...stale].some((file) => consulted.has(file))) {
        this.#readings.delete(language);
      }
    }
  }

  async #reading(language: string, root: string, paths: string[], files: string[]): Promise<Reading> {
    const [unreadable, consulted] = [new Set<string>(), new Set(files)];
    const findings = await this.#read(language, this.#sources(root, paths, files, unreadable, consulted));
    return { findings, unreadable, consulted };
  }

  async #read(language: string, sources: Sources): Promise<Findings> {
    try {
      const read = await this.#readers.getOrInsertComputed(language, () => languageWithId(language).http?.());
      return await read?.(sources) ??
        { routes: [], requests: [], caveats: [`The routes and requests of ${language} files are not read.`] };
    } catch (error) {
      return {
        routes: [],
        requests: [],
        caveats: [`Cannot read the routes and requests of ${language} files: ${messageOf(error)}`],
      };
    }
  }

  #sources(root: string, paths: string[], files: string[], unreadable: Set<string>, consulted?: Set<string>): Sources {
    const texts = new Map<string, string>();
    const text = (file: string): string =>
      texts.getOrInsertComputed(file, () => {
        consulted?.add(file);
        try {
          return this.#files.has(file) ? this.#files.get(file)?.text ?? readSource({ root }, file) : "";
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error;
          unreadable.add(file);
          return "";
        }
      });
    const derived = <Result>({ results, make }: Derivation<Result>, file: string): Result => {
      consulted?.add(file);
      // The key has the version that was read, which an edit since the scan may have made another.
      const key = this.#keys.getOrInsertComputed(file, () => ({ version: hashOf(text(file)) }));
      return results.getOrInsertComputed(key, () => make(text(file), file));
    };
    return { paths, files, text, derived, importsOf: (file) => this.#files.get(file)?.imports ?? [] };
  }
}
