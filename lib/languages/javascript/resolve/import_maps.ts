import { ancestorsOf, isWithin, parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import type { FileSet } from "./file_set.ts";
import { objectOf, stringOf } from "../../json.ts";
import { joinPath } from "../../patterns.ts";
import { PatternMap } from "./pattern_map.ts";

interface Scope {
  /** The file or folder that it applies to. */
  path: string;
  /** The folder that its targets are relative to. */
  folder: string;
  entries: PatternMap<string>;
}

function entriesOf(imports: unknown): PatternMap<string> {
  return new PatternMap(
    Object.entries(objectOf(imports)).flatMap(([key, target]): [string, string][] => {
      if (typeof target !== "string") return [];
      // Deno lets the entry for a package stand for its subpaths too.
      return /^(npm|jsr):/.test(target) && !key.endsWith("/")
        ? [[key, target], [`${key}/`, `${target}/`]]
        : [[key, target]];
    }),
  );
}

/** Deno's import maps: each deno.json's own, or the file that it names. */
export class ImportMaps {
  /** For each folder with a config, its scopes, most specific first. */
  readonly #scopes = new Map<string, Scope[]>();

  constructor(files: FileSet, configs: Configs) {
    for (const [home, paths] of Map.groupBy(files.configs(/^(deno\.jsonc?|import[_-]map\.json)$/), parentOf)) {
      const named = stringOf(configs.get(paths[0])?.importMap);
      const file = named ? joinPath(home, named) : paths[0];
      const { imports, scopes } = configs.get(file) ?? {};
      const folder = parentOf(file);
      const scoped = Object.entries(objectOf(scopes))
        .map(([scope, entries]) => ({ path: joinPath(folder, scope), folder, entries: entriesOf(entries) }))
        .sort((a, b) => b.path.length - a.path.length);
      this.#scopes.set(home, [...scoped, { path: home, folder, entries: entriesOf(imports) }]);
    }
  }

  /** What a specifier becomes in a file. A workspace member's map comes before its root's. */
  map(file: string, specifier: string): { folder: string; target: string } | undefined {
    if (this.#scopes.size === 0) return undefined;
    for (const { path, folder, entries } of ancestorsOf(file).flatMap((at) => this.#scopes.get(at) ?? [])) {
      const match = isWithin(file, path) ? entries.match(specifier) : undefined;
      if (match) return { folder, target: match.fill(match.value) };
    }
  }
}
