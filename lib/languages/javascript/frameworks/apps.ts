import { ancestorsOf, isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import type { ScriptSyntax } from "../extract/import.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { App } from "./app.ts";
import type { Config } from "./config.ts";
import type { foldConfig } from "./fold.ts";
import { asFallback, type Framework } from "./framework.ts";
import { filesOfConfig, importedFile, isCode, type Use, usesIn } from "./uses.ts";

/** The import map of an HTML page, for the scripts in and below the page's folder. */
const IMPORT_MAP: Framework = { aliases: (app) => app.aliases(app.settings).map(asFallback) };

/** The frameworks in one state of the repo. */
export class Frameworks {
  /** What must be parsed of some files besides their imports: a `config`'s values, or the `names` that a file uses. */
  readonly details = new Map<string, string>();
  #fold?: typeof foldConfig;

  private constructor(private uses: Use[], private resolver: Resolver, private configs: Configs) {}

  static async open(resolver: Resolver, configs: Configs): Promise<Frameworks> {
    const uses = usesIn(resolver);
    const frameworks = new Frameworks(uses, resolver, configs);
    const { details } = frameworks;
    for (const { folder } of uses.filter(({ framework }) => framework.autoImports)) {
      for (const file of resolver.files.below(folder)) {
        if (/\.([mc]?[jt]sx?|vue|svelte)$/.test(file)) details.set(file, "names");
      }
    }
    const code = new Set(uses.flatMap(({ file }) => file && isCode(file) ? [file] : []));
    for (const file of new Set([...code].flatMap((config) => filesOfConfig(config, resolver, configs)))) {
      details.set(file, details.has(file) ? "names config" : "config");
    }
    if (code.size > 0) frameworks.#fold = (await import("./fold.ts")).foldConfig;
    return frameworks;
  }

  /** Each config is worked out when it is first needed. */
  apps(files: ReadonlyMap<string, ScriptSyntax>): Apps {
    const apps: App[] = [];
    const folded = new Map<string, Config>();
    for (const use of this.uses) {
      const { file, folder } = use;
      const config = (): Config =>
        file && isCode(file)
          ? folded.getOrInsertComputed(file, () => this.#ofCode(file, folder, files))
          : this.#ofData(use);
      apps.push(new App(use, config, this.resolver, apps));
    }
    for (const [page, { declares: { importMap: settings } = {} }] of files) {
      const use = { framework: IMPORT_MAP, folder: parentOf(page) };
      if (settings) apps.push(new App(use, () => ({ settings }), this.resolver, apps));
    }
    return new Apps(apps, this.resolver);
  }

  #ofCode(file: string, cwd: string, files: ReadonlyMap<string, ScriptSyntax>): Config {
    return this.#fold?.(file, {
      cwd,
      program: (path) => files.get(path)?.declares?.program,
      resolve: (specifier, from) => importedFile(this.resolver, specifier, from),
    }, this.configs) ?? {};
  }

  #ofData({ file, framework: { manifestField = "" } }: Use): Config {
    const json = file ? this.configs.get(file) : undefined;
    return { settings: file && nameOf(file) === "package.json" ? json?.[manifestField] : json };
  }
}

/** Every use of a framework, with its config. */
export class Apps {
  readonly #byFolder: Map<string, App[]>;
  readonly #byPackage: Map<string | undefined, App[]>;
  readonly #around = new Map<string, App[]>();

  constructor(readonly all: App[], private resolver: Resolver) {
    this.#byFolder = Map.groupBy(all, ({ folder }) => folder);
    this.#byPackage = Map.groupBy(all, ({ folder }) => resolver.packages.around(folder)[0]?.folder);
  }

  /** The apps that may build the files of a folder: those in and above it, nearest first, then others of its package. */
  around(folder: string): App[] {
    return this.#around.getOrInsertComputed(folder, () => {
      const above = [folder, ...ancestorsOf(folder)].flatMap((at) => this.#byFolder.get(at) ?? []);
      const beside = this.#byPackage.get(this.resolver.packages.around(folder)[0]?.folder) ?? [];
      const hasOwn = ({ use }: App): boolean =>
        above.some((app) => app.use.framework === use.framework && app.use.file);
      return [...new Set([...above, ...beside.filter((app) => !isWithin(folder, app.folder) && !hasOwn(app))])];
    });
  }
}
