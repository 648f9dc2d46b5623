import { isWithin, parentOf, ROOT } from "../../../protocol/paths.ts";
import { type JsonObject, listOf, objectOf, stringsOf } from "../../json.ts";
import { globMatcher, isRelative, joinPath, splitSpecifier } from "../../patterns.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { absolute, repoPathOf } from "../evaluator/repo_path.ts";
import { type Config, OTHERS, patternOf, UNFOLDED } from "./config.ts";
import { type Alias, ANY_NAME, type AutoImports, type Framework } from "./framework.ts";
import { importedFile, type Use } from "./uses.ts";

function itemsIn(value: unknown): unknown[] {
  return [...listOf(value), ...Object.values(objectOf(value))];
}

function afterHook(value: unknown): unknown {
  return typeof value === "function" ? value() : value;
}

/** The names and targets in a table of aliases, or in one item of a list of them. */
function pairsIn(item: unknown): unknown[][] {
  const { find, name, replacement, alias } = objectOf(item);
  if (find !== undefined || (name && alias)) return [[find ?? name, replacement ?? alias]];
  return item === UNFOLDED ? [[OTHERS]] : Object.entries(objectOf(item));
}

/** `a/*` is a pattern, and webpack's `a$` matches `a` alone. */
function patternOfAlias(name: string): unknown {
  return patternOf(`^${name.replace(/\$$/, "").split("*").map(RegExp.escape).join("(.*)")}$`);
}

/** One use of a framework, with its config and the means to turn settings into files. */
export class App implements Use {
  readonly framework: Framework;
  readonly folder: string;
  readonly file?: string;
  /** The folder of its config file, which some tools take paths from. */
  readonly configFolder: string;
  #problems = new Set<string>();
  #aliases?: Alias[];
  #autoImports?: AutoImports[];

  constructor(use: Use, private config: () => Config, private resolver: Resolver, readonly all: App[]) {
    this.framework = use.framework;
    this.folder = use.folder;
    this.file = use.file;
    this.configFolder = use.file ? parentOf(use.file) : use.folder;
  }

  get ownAliases(): Alias[] {
    this.#aliases ??= this.framework.aliases?.(this) ?? [];
    return this.#aliases;
  }

  get autoImports(): AutoImports[] {
    this.#autoImports ??= this.framework.autoImports?.(this) ?? [];
    return this.#autoImports;
  }

  /** What its config has that bears on imports and cannot be worked out. */
  problems(): string[] {
    const { aliases, autoImports } = this.framework;
    if (!aliases && !autoImports) return [];
    // An alias that has a package's name only says where that package is installed.
    const unknown = this.ownAliases.filter(({ find, targets, only }) =>
      !targets && !only &&
      !(typeof find === "string" && this.resolver.packages.declares(splitSpecifier(find).packageName))
    );
    const { failure } = this.config();
    return [
      ...failure ? [`Cannot read the config: ${failure}`] : [],
      ...this.#problems,
      ...unknown.map(({ find }) => `Cannot work out the alias "${find}" without running the config`),
    ];
  }

  report(problem: string): void {
    this.#problems.add(problem);
  }

  get settings(): unknown {
    return this.config().settings;
  }

  /**
   * The values at some dotted paths of the config, such as `resolve.alias`. A `*` stands for every item or field, and a
   * path through a hook leads into the bundler's config as that hook leaves it.
   */
  values(...paths: string[]): unknown[] {
    const step = (values: unknown[], key: string): unknown[] =>
      values.map(afterHook).flatMap((value) => key === "*" ? itemsIn(value) : [objectOf(value)[key]]);
    return paths.flatMap((path) => path.split(".").reduce(step, [this.settings])).filter((one) => one !== undefined);
  }

  setting(path: string): unknown {
    return this.values(path)[0];
  }

  /** The same app, with other settings in place of its config. */
  with(settings: unknown): App {
    const part = new App(this, () => ({ ...this.config(), settings }), this.resolver, this.all);
    part.#problems = this.#problems;
    return part;
  }

  /** The configs that its own holds at some paths, such as one for Vite or for each project. */
  parts(...paths: string[]): App[] {
    return this.values(...paths).map((settings) => this.with(afterHook(settings)));
  }

  /** The arguments of each call that the config makes of a package, or of one of its functions such as `name.fn`. */
  callsOf(name: string): unknown[][] {
    return (this.config().calls ?? []).filter((call) => /^[(./]/.test(call.name.split(`import:${name}`)[1] ?? ""))
      .map(({ args }) => args);
  }

  /** The options of each call of a plugin. */
  optionsOf(name: string): JsonObject[] {
    return this.callsOf(name).map(([options]) => objectOf(options));
  }

  uses(name: string): boolean {
    return this.resolver.packages.around(this.folder).some((owner) => owner.wants(name) !== undefined);
  }

  /** The same framework's app in the folder that a path or a package's name leads to. */
  appAt(specifier: string): App | undefined {
    const folder = this.resolver.packages.named(specifier, this.folder)?.folder ?? this.path(specifier);
    return this.all.find((app) => app.framework === this.framework && app.folder === folder);
  }

  /** The file of the repo that a specifier in its config leads to. */
  fileOf(specifier: string): string | undefined {
    return importedFile(this.resolver, specifier, joinPath(this.folder, "package.json"));
  }

  /** A config's path as one from the repo's root. */
  path(written: string, base = this.folder): string {
    return repoPathOf(written) ?? joinPath(base, `./${written.replace(/^<rootDir>/, "")}`);
  }

  /** The folder that a setting names, or else its default. */
  folderAt(name: string, otherwise: string, base = this.folder): string {
    const value = this.setting(name);
    if (value === UNFOLDED) this.report(`Cannot work out "${name}" without running the config`);
    return this.path(stringsOf(value)[0] ?? otherwise, base);
  }

  /** The files below a folder that match any of the globs. */
  files(base: string, ...globs: string[]): string[] {
    const below = this.resolver.files.below(base);
    return below.length > 0 && globs.length > 0 ? below.filter(globMatcher(base, globs)) : [];
  }

  /** The files that a setting names, by any paths or globs inside it. */
  filesIn(value: unknown, base = this.folder): string[] {
    if (typeof value !== "string") return itemsIn(value).flatMap((item) => this.filesIn(item, base));
    const path = this.path(value, base);
    const file = this.resolver.files.file(path, "typescript") ?? this.resolver.files.index(path, "typescript");
    if (file || !/[*{]/.test(value) || value.startsWith("!")) return file ? [file] : [];
    const start = isWithin(path, base) && base !== ROOT ? base : ROOT;
    return this.files(start, start === ROOT ? path : path.slice(start.length + 1));
  }

  /** Aliases whose targets are all paths, such as `{ $lib: "src/lib" }`. */
  pathAliases(value: unknown, base = this.folder): Alias[] {
    return this.aliases(value, base, true);
  }

  /** Aliases as bundlers take them: an object, or a list of `find` and `replacement`. A bare target is a specifier. */
  aliases(value: unknown, base = this.folder, arePaths = false): Alias[] {
    return [value].flat(2).flatMap(pairsIn).flatMap(([key, target]): Alias[] => {
      const find = typeof key === "string" && /\*|.\$$/.test(key) ? patternOfAlias(key) : key;
      if (find === OTHERS || (typeof find !== "string" && !(find instanceof RegExp))) {
        this.report("Cannot work out some aliases without running the config");
        return [];
      }
      const hasStar = typeof key === "string" && key.includes("*");
      const targets = stringsOf(target).map((written) => {
        const isPath = arePaths || isRelative(written) || /^(\/|<rootDir>)/.test(written);
        return isPath ? absolute(this.path(written, base)) + (written.endsWith("/") ? "/" : "") : written;
      }).map((one) => !hasStar ? one : one.includes("*") ? one.replace("*", "$$1") : `${one}/$1`);
      if (targets.length > 0) return [{ find, targets }];
      return target === UNFOLDED || typeof target === "function" ? [{ find }] : [];
    });
  }

  /** Aliases for the folders at some paths of the config, in which any bare name is looked for. */
  roots(paths: string[], only: Alias["only"] = "fallback", base = this.folder): Alias[] {
    const folders = this.values(...paths).flatMap(stringsOf).filter((folder) => !folder.includes("node_modules"));
    const targets = folders.map((folder) => `${absolute(this.path(folder.replace(/\/\*+$/, ""), base))}/`);
    return targets.length > 0 ? [{ find: ANY_NAME, targets, only }] : [];
  }
}
