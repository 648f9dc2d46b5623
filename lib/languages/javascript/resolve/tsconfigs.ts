import { join, relative, sep } from "node:path";
import { ancestorsOf, parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import { isPage, isStyleSheet } from "../file_kinds.ts";
import { FRAMEWORK_MADE } from "./conventions.ts";
import type { FileSet } from "./file_set.ts";
import { type JsonObject, listOf, objectOf, stringsOf } from "../../json.ts";
import type { Packages } from "./packages.ts";
import { escapeGlob, globMatcher, isRelative, joinPath, splitSpecifier } from "../../patterns.ts";
import { PatternMap } from "./pattern_map.ts";

const CONFIG_DIR = "${configDir}";

/** What resolution needs of a tsconfig or jsconfig, with what it inherits. Every path is from the root. */
export interface Tsconfig {
  paths?: PatternMap<string[]>;
  baseUrl?: string;
  rootDirs: string[];
  rootDir?: string;
  outDirs: string[];
  conditions: string[];
  /** Its `compilerOptions` as they are written. */
  options: JsonObject;
  references: string[];
  includes(file: string): boolean;
}

/** Each setting with the folder of the file that states it, which its paths are relative to. */
type Settings = Map<string, { value: unknown; folder: string }>;

function hasAliases({ paths, baseUrl }: Tsconfig): boolean {
  return paths !== undefined || baseUrl !== undefined;
}

/** Finds the tsconfig or jsconfig that governs a file. */
export class Tsconfigs {
  readonly #all = new Map<string, Tsconfig>();
  readonly #byFolder = new Map<string, Tsconfig[]>();
  readonly #candidates = new Map<string, Tsconfig[]>();

  constructor(
    private readonly root: string,
    files: FileSet,
    private readonly configs: Configs,
    private readonly packages: Packages,
  ) {
    for (const [folder, paths] of Map.groupBy(files.configs(/^[tj]sconfig(\..+)?\.json$/), parentOf)) {
      const main = ["tsconfig.json", "jsconfig.json"].map((name) => joinPath(folder, name)).find((path) =>
        files.has(path)
      );
      const projects = new Set(main ? [main] : []);
      for (const path of projects) this.#load(path).references.forEach((reference) => projects.add(reference));
      // No editor would find the others, such as a tsconfig.build.json, so they count only if they have something to add.
      const others = paths.map((path) => this.#load(path)).filter((config) =>
        hasAliases(config) || config.outDirs.length > 0
      );
      this.#byFolder.set(folder, [...new Set([...[...projects].map((path) => this.#load(path)), ...others])]);
    }
  }

  /** The configs in a folder and the projects that they refer to, the main one first. */
  in(folder: string): Tsconfig[] {
    return this.#byFolder.get(folder) ?? [];
  }

  /** The nearest config that includes the file, as in an editor. A bundler also gives aliases to files that none does. */
  of(file: string): Tsconfig | undefined {
    // Only a bundler reads a page or a style sheet, so a config further up cannot claim one from its app.
    const ofApp = isPage(file) || isStyleSheet(file)
      ? ancestorsOf(file).map((at) => this.in(at)).find((configs) => configs.some(hasAliases))
      : undefined;
    const candidates = ofApp ?? this.#candidates.getOrInsertComputed(
      parentOf(file),
      () => [...new Set(ancestorsOf(file).flatMap((at) => this.in(at)))],
    );
    if (candidates.length < 2) return candidates[0];
    const has = (config: Tsconfig): boolean => config.includes(file) || (!!ofApp && config.includes(`${file}.ts`));
    // A project leaves a file to one that it refers to, unless that would lose the aliases which a bundler reads.
    const leaves = (config: Tsconfig): boolean =>
      config.references.map((path) => this.#load(path))
        .some((other) => has(other) && (hasAliases(other) || !hasAliases(config)));
    return candidates.find((config) => has(config) && !leaves(config)) ?? candidates.find(hasAliases) ?? candidates[0];
  }

  #load(path: string): Tsconfig {
    return this.#all.getOrInsertComputed(path, () => this.#build(path));
  }

  #build(path: string): Tsconfig {
    const home = parentOf(path);
    const settings = this.#settings(path, []);
    const place = (folder: string, value: string): string =>
      this.#within(
        value.startsWith(CONFIG_DIR) ? joinPath(home, `.${value.slice(CONFIG_DIR.length)}`) : joinPath(folder, value),
      );
    const places = (name: string): string[] => {
      const { value, folder = home } = settings.get(name) ?? {};
      return stringsOf(value).map((item) => place(folder, item));
    };
    const [baseUrl] = places("baseUrl");
    const paths = settings.get("paths");
    const aliases = Object.entries(objectOf(paths?.value)).map(([key, targets]): [string, string[]] => [
      key,
      stringsOf(targets).map((target) => place(baseUrl ?? paths?.folder, target)),
    ]);
    const include = settings.has("include") || settings.has("files") ? places("include") : [home];
    const listed = new Set(places("files"));
    let matches: ((file: string) => boolean) | undefined;
    return {
      paths: aliases.length > 0 ? new PatternMap(aliases) : undefined,
      baseUrl,
      rootDirs: places("rootDirs"),
      rootDir: places("rootDir")[0],
      outDirs: [...places("outDir"), ...places("declarationDir")],
      conditions: stringsOf(settings.get("customConditions")?.value),
      options: Object.fromEntries([...settings].map(([name, { value }]) => [name, value])),
      references: listOf(this.configs.get(path)?.references)
        .flatMap((reference) => stringsOf(objectOf(reference).path))
        .map((target) => joinPath(home, target.endsWith(".json") ? target : `${target}/tsconfig.json`)),
      includes(file): boolean {
        matches ??= projectMatcher(include, places("exclude"));
        return listed.has(file) || matches(file);
      },
    };
  }

  /** A config above the explored folder names that folder's files by way of its parent. */
  #within(path: string): string {
    return path.startsWith("..") ? relative(this.root, join(this.root, path)).replaceAll(sep, "/") || "." : path;
  }

  #settings(path: string, children: string[]): Settings {
    const json = this.configs.get(path) ?? {};
    const settings: Settings = new Map();
    for (const name of stringsOf(json.extends)) {
      const parent = this.#findParent(parentOf(path), name);
      if (parent === path || (parent && children.includes(parent))) {
        this.configs.report(path, `Cannot extend "${name}": it leads back to this file`);
      } else if (parent) {
        for (const [key, setting] of this.#settings(parent, [...children, path])) settings.set(key, setting);
      } else if (isRelative(name) && !FRAMEWORK_MADE.test(name) && !name.includes("node_modules/")) {
        this.configs.report(path, `Cannot extend "${name}": there is no such file`);
      }
    }
    const { files, include, exclude } = json;
    for (const [key, value] of Object.entries({ ...objectOf(json.compilerOptions), files, include, exclude })) {
      if (value === null) settings.delete(key);
      else if (value !== undefined) settings.set(key, { value, folder: parentOf(path) });
    }
    return settings;
  }

  #findParent(folder: string, name: string): string | undefined {
    const { packageName, subpath } = splitSpecifier(name);
    const member = this.packages.named(packageName, folder);
    const places = isRelative(name) ? [joinPath(folder, name)] : [
      ...member ? [...member.exportsAt(subpath, ["require"]), joinPath(member.folder, subpath)] : [],
      ...[folder, ...ancestorsOf(folder)].map((at) => joinPath(at, `node_modules/${name}`)),
    ];
    return places
      .flatMap((place) => place.endsWith(".json") ? [place] : [`${place}.json`, `${place}/tsconfig.json`])
      .find((candidate) => this.configs.get(candidate));
  }
}

/** In `include` and `exclude` a folder stands for all below it, and only `*` and `?` are wildcards. */
function projectMatcher(include: string[], exclude: string[]): (file: string) => boolean {
  const globs = (paths: string[]): string[] => paths.map(escapeGlob).flatMap((glob) => [glob, `${glob}/**`]);
  return globMatcher(".", [...globs(include), ...globs(exclude).map((glob) => `!${glob}`)]);
}
