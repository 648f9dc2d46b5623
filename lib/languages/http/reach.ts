import { Carriers } from "../evaluator/carriers.ts";
import type { Evaluator } from "../evaluator/evaluator.ts";
import { derivation, type Sources } from "./reader.ts";
import { definesService, GENERATED } from "./rpc_services.ts";

const HAS_STARS = derivation((text) => /^[ \t]*(export\s*\*|from\s+[\w.]+\s+import\s*\*)/m.test(text));

/** Nearly every character beyond ASCII counts as a letter, which is far quicker than asking Unicode. */
const WORDS = derivation((text) => new Set(text.match(/[\w$\xaa-\u1fff\u3040-\ufefe]+/g)));

/** A file whose imports are meant to be imported from it in turn. */
const PASSES_ON = /(^|\/)__init__\.py$/;

/** A name of a file whose use may make a request, add a route or call a service. */
type Offer = [file: string, name: string];

/**
 * Surveys the files that can hold a route or a request. It starts with the seeds, which use a library of that kind, and
 * goes on to their importers that mention a client or a wrapper of one, and so on.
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
  // Generated code is not read, and anything in it may be a client.
  const surveyed = new Set(seeds.flatMap((file) => isRead(file) ? [file] : [...importers.get(file) ?? []]));
  const dependents = new Set(surveyed);
  for (const file of dependents) for (const importer of importers.get(file) ?? []) dependents.add(importer);
  evaluator.calls.isPlain = (file) => !dependents.has(file);
  const offered = new Map<string, Set<string>>();
  /** Gives the importers that mention a name which is offered for the first time, as do those of a barrel above. */
  const takersOf = (offers: Offer[]): string[] => {
    const [passedOn, takers]: [Offer[], string[]] = [[], []];
    for (const [file, all] of Map.groupBy(offers, ([file]) => file)) {
      const known = offered.getOrInsertComputed(file, () => new Set());
      const fresh = new Set(all.map(([, name]) => name)).difference(known);
      for (const name of fresh) known.add(name);
      for (const importer of fresh.size > 0 ? importers.get(file) ?? [] : []) {
        if (sources.derived(HAS_STARS, importer)) {
          for (const name of fresh) if (name !== "default") passedOn.push([importer, name]);
        }
        if (surveyed.has(importer)) continue;
        if (!fresh.has("default") && fresh.isDisjointFrom(sources.derived(WORDS, importer))) continue;
        surveyed.add(importer);
        takers.push(importer);
      }
    }
    return passedOn.length > 0 ? [...takers, ...takersOf(passedOn)] : takers;
  };
  for (let wave = [...surveyed]; wave.length > 0;) {
    evaluator.calls.survey(wave);
    // A method of Go is `Type.Name`, and its users spell only the name.
    const offersOf = (file: string): Offer[] =>
      carriers.namesIn(file, PASSES_ON.test(file)).map((name) => [file, name.slice(name.lastIndexOf(".") + 1)]);
    wave = takersOf(wave.flatMap(offersOf));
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
