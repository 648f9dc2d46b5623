import { listed } from "../../text/words.ts";
import { Carriers } from "../evaluator/carriers.ts";
import type { Evaluator } from "../evaluator/evaluator.ts";
import { derivation, type Sources } from "./reader.ts";
import { definesService, GENERATED } from "./rpc_services.ts";

const PASSES_ALL_ON = /^\s*(export\s*\*|from\s+[\w.]+\s+import\s*\*)/m;

const MENTIONS = derivation((text) => ({
  words: new Set(text.match(/[\p{ID_Continue}$]+/gu)),
  hasStars: PASSES_ALL_ON.test(text),
}));

/** A file whose imports are meant to be imported from it in turn. */
const PASSES_ON = /(^|\/)__init__\.py$/;

/**
 * Surveys the files that can hold a route or a request: the seeds, which use a library of that kind, then the files that
 * mention something that carries in a file which they import, and so on.
 */
export function surveyFrom(sources: Sources, evaluator: Evaluator, isSeed: (file: string) => boolean): void {
  const isRead = (file: string): boolean => !GENERATED.test(file);
  const importers = new Map<string, Set<string>>();
  for (const file of sources.files.filter(isRead)) {
    for (const { target } of sources.importsOf(file)) {
      if (target.type === "file") importers.getOrInsertComputed(target.path, () => new Set()).add(file);
    }
  }
  const carriers = new Carriers(evaluator);
  const seeds = sources.files.filter((file) => isRead(file) ? isSeed(file) : definesService(sources, file));
  // Generated code is not read, and anything in it may carry.
  const surveyed = new Set(seeds.flatMap((file) => isRead(file) ? [file] : [...importers.get(file) ?? []]));
  const offered = new Map<string, Set<string>>();
  for (let wave = [...surveyed]; wave.length > 0;) {
    evaluator.calls.survey(wave);
    const offers = wave.map((file): [string, string[]] => [file, carriers.namesIn(file, PASSES_ON.test(file))]);
    wave = [];
    for (const [file, names] of offers) {
      const known = offered.getOrInsertComputed(file, () => new Set());
      // A method of Go is `Type.Name`.
      const fresh = names.map((name) => name.slice(name.lastIndexOf(".") + 1)).filter((name) => !known.has(name));
      for (const name of fresh) known.add(name);
      for (const importer of fresh.length > 0 ? importers.get(file) ?? [] : []) {
        const { words, hasStars } = sources.derived(MENTIONS, importer);
        if (hasStars) offers.push([importer, fresh.filter((name) => name !== "default")]);
        if (surveyed.has(importer) || !fresh.some((name) => name === "default" || words.has(name))) continue;
        surveyed.add(importer);
        wave.push(importer);
      }
    }
  }
  evaluator.calls.readSupplied();
}

/** Whether a file imports something from outside the repo whose specifier matches. */
export function importsAny(sources: Sources, file: string, specifiers: RegExp): boolean {
  return sources.importsOf(file).some(({ specifier, target }) => target.type !== "file" && specifiers.test(specifier));
}

/** The caveat for the files that use a server or a client which no model describes. */
export function unreadLibraries(sources: Sources, specifiers: RegExp, missed: "routes" | "requests"): string[] {
  const uses = sources.files.flatMap((file) =>
    sources.importsOf(file).filter(({ specifier, kind, target }) =>
      kind !== "type" && target.type !== "file" && specifiers.test(specifier)
    )
      .map(({ specifier }) => ({ file, specifier }))
  );
  const [names, files] = [uses.map(({ specifier }) => specifier), uses.map(({ file }) => file)];
  return uses.length > 0 ? [`The ${missed} of ${listed(names)} are not read. See ${listed(files)}.`] : [];
}
