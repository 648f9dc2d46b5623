import { listed } from "../../text/words.ts";
import type { Sources } from "./reader.ts";

/** The files that pass a test, and those that import them by any chain. No other can hold a route or a request. */
export function dependentsOf(sources: Sources, isSeed: (file: string) => boolean): string[] {
  const importers = new Map<string, string[]>();
  for (const file of sources.files) {
    for (const { target } of sources.importsOf(file)) {
      if (target.type === "file") importers.getOrInsert(target.path, []).push(file);
    }
  }
  const found = new Set(sources.files.filter(isSeed));
  for (const file of found) for (const importer of importers.get(file) ?? []) found.add(importer);
  return sources.files.filter((file) => found.has(file));
}

/** Whether a file imports something from outside the repo whose specifier matches. */
export function importsAny(sources: Sources, file: string, specifiers: RegExp): boolean {
  return sources.importsOf(file).some(({ specifier, target }) => target.type !== "file" && specifiers.test(specifier));
}

/** Tells of the files that use a server which no model describes. */
export function unreadServers(sources: Sources, specifiers: RegExp): string[] {
  const uses = sources.files.flatMap((file) =>
    sources.importsOf(file).filter(({ specifier, kind, target }) =>
      kind !== "type" && target.type !== "file" && specifiers.test(specifier)
    )
      .map(({ specifier }) => ({ file, specifier }))
  );
  const [names, files] = [uses.map(({ specifier }) => specifier), uses.map(({ file }) => file)];
  return uses.length > 0 ? [`The routes of ${listed(names)} are not read. See ${listed(files)}.`] : [];
}
