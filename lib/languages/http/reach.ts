import { listed } from "../../text/words.ts";
import { Carriers } from "../evaluator/carriers.ts";
import type { Evaluator } from "../evaluator/evaluator.ts";
import { plainSpecifier } from "../patterns.ts";
import { derivation, type Sources } from "./reader.ts";
import { definesService, GENERATED } from "./rpc_services.ts";

const HAS_STARS = derivation((text) => /^[ \t]*(export\s*\*|from\s+[\w.]+\s+import\s*\*)/m.test(text));

/** Nearly every character beyond ASCII counts as a letter, which is far quicker than asking Unicode. */
const WORDS = derivation((text) => new Set(text.match(/[\w$\xaa-\u1fff\u3040-\ufefe]+/g)));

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
  const dependents = new Set(surveyed);
  for (const file of dependents) for (const importer of importers.get(file) ?? []) dependents.add(importer);
  evaluator.calls.isPlain = (file) => !dependents.has(file);
  const offered = new Map<string, Set<string>>();
  /** Gives the importers that mention a name which is offered for the first time, as do those of a barrel above. */
  const takersOf = (offers: [file: string, name: string][]): string[] => {
    const [passedOn, takers]: [typeof offers, string[]] = [[], []];
    for (const [file, all] of Map.groupBy(offers, ([file]) => file)) {
      const known = offered.getOrInsertComputed(file, () => new Set());
      const fresh = new Set(all.map(([, name]) => name)).difference(known);
      for (const name of fresh) known.add(name);
      for (const importer of fresh.size > 0 ? importers.get(file) ?? [] : []) {
        if (sources.derived(HAS_STARS, importer)) {
          for (const name of fresh) if (name !== "default") passedOn.push([importer, name]);
        }
        if (
          surveyed.has(importer) || (!fresh.has("default") && fresh.isDisjointFrom(sources.derived(WORDS, importer)))
        ) continue;
        surveyed.add(importer);
        takers.push(importer);
      }
    }
    return passedOn.length > 0 ? [...takers, ...takersOf(passedOn)] : takers;
  };
  for (let wave = [...surveyed]; wave.length > 0;) {
    evaluator.calls.survey(wave);
    // A method of Go is `Type.Name`.
    wave = takersOf(
      wave.flatMap((file) =>
        carriers.namesIn(file, PASSES_ON.test(file)).map((
          name,
        ): [string, string] => [file, name.slice(name.lastIndexOf(".") + 1)])
      ),
    );
  }
  evaluator.calls.readSupplied();
}

/** All that some files load, by any chain. */
export function importedBy(sources: Sources, files: string[]): Set<string> {
  const loadedBy = (file: string): string[] =>
    sources.importsOf(file).flatMap(({ kind, target }) =>
      kind !== "type" && target.type === "file" ? [target.path] : []
    );
  const loaded = new Set([...new Set(files)].flatMap(loadedBy));
  for (const file of loaded) for (const next of loadedBy(file)) loaded.add(next);
  return loaded;
}

/** Whether a file imports something from outside the repo whose specifier matches. */
export function importsAny(sources: Sources, file: string, specifiers: RegExp): boolean {
  return sources.importsOf(file).some(({ specifier, target }) =>
    target.type !== "file" && specifiers.test(plainSpecifier(specifier))
  );
}

/** The caveat for the files that use a server or a client which no model describes. */
export function unreadLibraries(sources: Sources, specifiers: RegExp, missed: "routes" | "requests"): string[] {
  const uses = sources.files.flatMap((file) =>
    sources.importsOf(file).filter(({ specifier, kind, target }) =>
      kind !== "type" && target.type !== "file" && specifiers.test(plainSpecifier(specifier))
    )
      .map(({ specifier }) => ({ file, specifier }))
  );
  const [names, files] = [uses.map(({ specifier }) => specifier), uses.map(({ file }) => file)];
  return uses.length > 0 ? [`The ${missed} of ${listed(names)} are not read. See ${listed(files)}.`] : [];
}
