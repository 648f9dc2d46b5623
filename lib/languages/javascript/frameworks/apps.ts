import { ancestorsOf, isWithin, nameOf, parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import type { ScriptSyntax } from "../extract/import.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { App } from "./app.ts";
import type { Config } from "./config.ts";
import { asFallback, type Framework } from "./framework.ts";
import { filesOfConfig, importedFile, isCode, type Use, usesIn } from "./uses.ts";

/** The import map of an HTML page, for the scripts in and below the page's folder. */
const IMPORT_MAP: Framework = { aliases: (app) => app.aliases(app.settings).map(asFallback) };

/** The frameworks in one state of the repo. */
interface Frameworks {
  /** What must be parsed of some files besides their imports: a `config`'s values, or the `names` that a file uses. */
  details: Map<string, string>;
  /** Each config is worked out when it is first needed. */
  apps(files: ReadonlyMap<string, ScriptSyntax>): Apps;
}

export async function frameworksOf(resolver: Resolver, configs: Configs): Promise<Frameworks> {
  const uses = usesIn(resolver);
  const scripts = new Set(uses.flatMap(({ file }) => file && isCode(file) ? [file] : []));
  const fold = scripts.size > 0 ? await import("./fold.ts") : undefined;
  const details = new Map(
    uses.filter(({ framework }) => framework.autoImports).flatMap(({ folder }) => resolver.files.below(folder))
      .filter((file) => /\.([mc]?[jt]sx?|vue|svelte)$/.test(file)).map((file) => [file, "names"]),
  );
  for (const file of new Set([...scripts].flatMap((config) => filesOfConfig(config, resolver, configs)))) {
    details.set(file, details.has(file) ? "names config" : "config");
  }
  function apps(files: ReadonlyMap<string, ScriptSyntax>): Apps {
    const all: App[] = [];
    const folded = new Map<string, Config>();
    const configOf = ({ file, folder, framework: { manifestField = "" } }: Use): Config => {
      if (!file) return {};
      if (nameOf(file) === "package.json") return { settings: configs.get(file)?.[manifestField] };
      if (!fold || !scripts.has(file)) return { settings: configs.get(file) };
      return folded.getOrInsertComputed(file, () =>
        fold.foldConfig(file, {
          cwd: folder,
          program: (path) =>
            path.endsWith(".json") ? fold.programOfJson(configs.get(path)) : files.get(path)?.declares?.program,
          resolve: (specifier, from) => importedFile(resolver, specifier, from),
        }));
    };
    for (const use of uses) all.push(new App(use, () => configOf(use), resolver, all));
    for (const [page, { declares: { importMap: settings } = {} }] of files) {
      const use = { framework: IMPORT_MAP, folder: parentOf(page) };
      if (settings) all.push(new App(use, () => ({ settings }), resolver, all));
    }
    return new Apps(all, resolver);
  }
  return { details, apps };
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
      const hasOwn = ({ framework }: App): boolean => above.some((app) => app.framework === framework && app.file);
      return [...new Set([...above, ...beside.filter((app) => !isWithin(folder, app.folder) && !hasOwn(app))])];
    });
  }
}
