import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";
import { ancestorsOf, nameOf, parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import type { FileSet } from "./file_set.ts";
import { type JsonObject, listOf, objectOf, stringOf, stringsOf } from "../../json.ts";
import { globMatcher, joinPath } from "../../patterns.ts";
import { PatternMap } from "./pattern_map.ts";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

/** A range that names a folder, from the package that asks for it. */
const PLACE = /^(?:file:|link:|portal:|workspace:(?=\.)|(?=\.\.?\/))(.+)$/;

/** Where a package's target is build output, these conditions name what it is built from. */
const SOURCE_CONDITIONS = ["source", "development"];
const BUILT = /^\.\/(dist|build|out|lib|esm?|cjs|types)\b.*\.([mc]?js|d\.[mc]?ts)$/;

export function typesPackageOf(name: string): string {
  return `@types/${name.replace(/^@(.*)\//, "$1__")}`;
}

function branchesOf(entry: unknown, conditions?: string[]): unknown[] {
  const taken = Object.entries(objectOf(entry)).filter(([key]) =>
    key === "default" || (conditions?.includes(key) ?? true)
  );
  return [...listOf(entry), ...taken.map(([, branch]) => branch)];
}

/** The targets of an `exports` or `imports` entry in order: all, or those under some conditions. */
export function targetsOf(entry: unknown, conditions?: string[]): string[] {
  if (typeof entry === "string") return [entry];
  return branchesOf(entry, conditions).flatMap((branch) => targetsOf(branch, conditions));
}

/** Whether the first branch that the conditions take is `null`, or nothing if they take none. */
function isBlocked(entry: unknown, conditions: string[]): boolean | undefined {
  if (entry === null || typeof entry === "string") return entry === null;
  return branchesOf(entry, conditions).map((branch) => isBlocked(branch, conditions)).find((is) => is !== undefined);
}

/** The targets under the conditions, then the others, since the former may be built from what the latter name. */
function lookUp(map: PatternMap<unknown>, key: string, conditions: string[]): string[] {
  const match = map.match(key);
  if (!match || isBlocked(match.value, conditions)) return [];
  const taken = targetsOf(match.value, conditions);
  const sources = taken.length === 0 || BUILT.test(taken[0])
    ? targetsOf(match.value, [...conditions, ...SOURCE_CONDITIONS])
    : [];
  return [...new Set([...sources, ...taken, ...targetsOf(match.value)])].map(match.fill);
}

/** A package.json, deno.json or jsr.json. */
export class Package {
  readonly folder: string;
  readonly name?: string;
  readonly #exports: PatternMap<unknown>;
  readonly #imports: PatternMap<unknown>;

  constructor(readonly file: string, readonly json: JsonObject) {
    this.folder = parentOf(file);
    this.name = stringOf(json.name);
    const subpaths = Object.entries(objectOf(json.exports)).filter(([key]) => key.startsWith("."));
    this.#exports = new PatternMap(subpaths.length > 0 ? subpaths : [[".", json.exports]]);
    this.#imports = new PatternMap(Object.entries(objectOf(json.imports)));
  }

  /** The paths that `exports` gives for a subpath, best first. */
  exportsAt(subpath: string, conditions: string[]): string[] {
    return lookUp(this.#exports, subpath, conditions).map((target) => joinPath(this.folder, target));
  }

  /** Whether its `exports` keeps a subpath from importers, by `null` or by leaving it out. */
  hides(subpath: string, conditions: string[]): boolean {
    if (!this.json.exports) return false;
    const match = this.#exports.match(subpath);
    return !match || isBlocked(match.value, conditions) === true;
  }

  /** Whether a package manager would link it for a dependency's range, rather than fetch a published version. */
  fits(range: string): boolean {
    if (/^(workspace|catalog):/.test(range)) return true;
    // Anything else with a scheme or a slash is a tarball or a git repo.
    if (/[:/]/.test(range)) return false;
    const version = stringOf(this.json.version);
    return !version || range === version || !validRange(range) ||
      satisfies(version, range, { includePrerelease: true });
  }

  /** The specifiers that `imports` gives for a `#name`, best first. */
  importsAt(specifier: string, conditions: string[]): string[] {
    return lookUp(this.#imports, specifier, conditions);
  }

  /** The paths that the fields older than `exports` name, best first. */
  mains(conditions: string[] = []): string[] {
    const forImports = conditions.includes("import") ? ["module"] : [];
    return ["source", ...forImports, "main", "module", "svelte", "browser", "types", "typings"]
      .flatMap((field) => stringsOf(this.json[field])).filter(Boolean).map((target) => joinPath(this.folder, target));
  }

  /** The version or place that it asks for of a dependency. */
  wants(name: string): string | undefined {
    return DEPENDENCY_FIELDS.map((field) => stringOf(objectOf(this.json[field])[name])).find((range) =>
      range !== undefined
    );
  }
}

/** The repo's own packages, and which of them can be imported by name. */
export class Packages {
  readonly all: Package[];
  readonly #byFolder: Map<string, Package[]>;
  readonly #byName: Map<string | undefined, Package[]>;
  /** For each workspace's root, the folders of its members. */
  readonly #workspaces = new Map<string, Set<string>>();
  /** For each workspace's root, the settings that may hold its catalogs of ranges: pnpm's, or Bun's. */
  readonly #catalogHolders = new Map<string, JsonObject[]>();
  readonly #around = new Map<string, Package[]>();
  readonly #named = new Map<string, Package | undefined>();
  readonly #declared: Set<string>;

  constructor(files: FileSet, configs: Configs) {
    this.all = files.configs(/^(package\.json|deno\.jsonc?|jsr\.json)$/)
      .map((file) => new Package(file, configs.get(file) ?? {}))
      .sort((a, b) => Number(nameOf(b.file) === "package.json") - Number(nameOf(a.file) === "package.json"));
    this.#byFolder = Map.groupBy(this.all, ({ folder }) => folder);
    this.#byName = Map.groupBy(this.all, ({ name }) => name);
    this.#declared = new Set(
      this.all.flatMap(({ json }) => DEPENDENCY_FIELDS.flatMap((field) => Object.keys(objectOf(json[field])))),
    );
    const roots = files.configs(/^(package\.json|deno\.jsonc?|pnpm-workspace\.yaml|lerna\.json)$/);
    for (const [folder, paths] of Map.groupBy(roots, parentOf)) {
      const settings = paths.map((path) => configs.get(path) ?? {});
      const globs = settings.flatMap(({ workspaces, workspace, packages }) =>
        [workspaces, objectOf(workspaces).packages, workspace, objectOf(workspace).members, packages].flatMap(stringsOf)
      );
      this.#catalogHolders.set(folder, settings.flatMap((one) => [one, objectOf(one.workspaces)]));
      if (globs.length > 0) {
        this.#workspaces.set(folder, new Set([...this.#byFolder.keys()].filter(globMatcher(folder, globs))));
      }
    }
  }

  in(folder: string): Package[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** The packages in and above a folder, nearest first. */
  around(folder: string): Package[] {
    return this.#around.getOrInsertComputed(
      folder,
      () => [folder, ...ancestorsOf(folder)].flatMap((at) => this.in(at)),
    );
  }

  /** The nearest package.json above a file. */
  manifestOf(file: string): Package | undefined {
    return this.around(parentOf(file)).find((owner) => nameOf(owner.file) === "package.json");
  }

  /** Whether any package of the repo depends on it or on its types. Package managers hoist, so any one will do. */
  declares(name: string): boolean {
    return this.#declared.has(name) || this.#declared.has(typesPackageOf(name));
  }

  /** The repo's package that a name means in a folder. A fixture that happens to be called "react" is not React. */
  named(name: string, folder: string): Package | undefined {
    return this.#named.getOrInsertComputed(`${name}\0${folder}`, () => this.#findNamed(name, folder));
  }

  /** The range that `catalog:` or `catalog:name` stands for, unless that is a folder. Any other is its own. */
  #throughCatalog(name: string, range: string, folder: string): string {
    if (!range.startsWith("catalog:")) return range;
    const wanted = range.slice("catalog:".length) || "default";
    return [folder, ...ancestorsOf(folder)].flatMap((root) => this.#catalogHolders.get(root) ?? [])
      .map(({ catalog, catalogs }) => objectOf(catalogs)[wanted] ?? (wanted === "default" ? catalog : undefined))
      .map((ranges) => stringOf(objectOf(ranges)[name])).find((one) => one && !PLACE.test(one)) ?? range;
  }

  #findNamed(name: string, folder: string): Package | undefined {
    const around = this.around(folder);
    const asker = around.find((owner) => owner.wants(name) !== undefined);
    const range = this.#throughCatalog(name, asker?.wants(name) ?? "", folder);
    const place = PLACE.exec(range)?.[1];
    if (asker && place) return this.in(joinPath(asker.folder, place))[0];
    if (range.startsWith("npm:")) return undefined;
    const candidates = this.#byName.get(/^workspace:(.+)@/.exec(range)?.[1] ?? name) ?? [];
    if (candidates.length === 0) return undefined;
    for (const root of [folder, ...ancestorsOf(folder)]) {
      const member = candidates.find((candidate) => this.#workspaces.get(root)?.has(candidate.folder));
      if (member?.fits(range)) return member;
    }
    // A package that depends on its own name means a published version, unless its own `exports` answers first.
    // One further in means the package around it only if that could be what was published.
    const isMeant = (own: Package): boolean =>
      own === asker ? own.json.exports !== undefined : !asker || (!own.json.private && own.fits(range));
    const self = candidates.find((own) => around.includes(own) && isMeant(own));
    return self ?? (range.startsWith("workspace:") ? candidates[0] : undefined);
  }
}
