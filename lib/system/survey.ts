import type { Derivation, Findings, Sources } from "../languages/http/reader.ts";
import { languageOf, languageWithId } from "../languages/mod.ts";
import type { System } from "../protocol/system.ts";
import { hashOf, readSource, Unreadable } from "../repo/mod.ts";
import { listed, messageOf } from "../text/words.ts";
import { connect } from "./connect.ts";
import type { FileState, Update } from "./update.ts";

/** Languages in which servers are written, and that are not read. */
const UNREAD = /\.(rb|rs|java|kt|scala|cs|php|ex)$/;

/** Finds a repo's routes and requests. What it derives from a file is kept until the file changes. */
export class Survey {
  readonly #files = new Map<string, FileState>();
  /** One object for each version of a file, under which its derivations are kept. */
  readonly #keys = new Map<string, { version: string }>();

  async run(root: string, update: Update): Promise<System> {
    for (const [path, state] of update) {
      if (state) this.#files.set(path, state);
      else this.#files.delete(path);
    }
    const paths = [...this.#files.keys()].sort();
    const product = paths.filter((path) => this.#files.get(path)?.isProduct);
    const unreadable = new Set<string>();
    const findings: Findings[] = [];
    for (const [language, files] of Map.groupBy(product, (path) => languageOf(path)?.id)) {
      if (language) findings.push(await this.#read(language, this.#sources(root, paths, files, unreadable)));
    }
    const system = connect(findings, paths);
    const foreign = product.filter((path) => UNREAD.test(path));
    if (unreadable.size > 0) system.caveats.push(`Not searched, as too large or unreadable: ${listed(unreadable)}.`);
    if (foreign.length > 0) {
      system.caveats.push(`Routes and requests in ${listed(foreign)} are unknown, as that language is not read.`);
    }
    return system;
  }

  async #read(language: string, sources: Sources): Promise<Findings> {
    try {
      const read = await languageWithId(language).http?.();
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

  #sources(root: string, paths: string[], files: string[], unreadable: Set<string>): Sources {
    const texts = new Map<string, string>();
    const text = (file: string): string =>
      texts.getOrInsertComputed(file, () => {
        try {
          return this.#files.has(file) ? this.#files.get(file)?.text ?? readSource({ root }, file) : "";
        } catch (error) {
          if (!(error instanceof Unreadable)) throw error;
          unreadable.add(file);
          return "";
        }
      });
    const derived = <Result>({ results, make }: Derivation<Result>, file: string): Result => {
      // The key has the version that was read, which an edit since the scan may have made another.
      const key = this.#keys.getOrInsertComputed(file, () => ({ version: hashOf(text(file)) }));
      return results.getOrInsertComputed(key, () => make(text(file), file));
    };
    for (const [file, { version }] of this.#keys) {
      if (version !== this.#files.get(file)?.version) this.#keys.delete(file);
    }
    return { paths, files, text, derived, importsOf: (file) => this.#files.get(file)?.imports ?? [] };
  }
}
