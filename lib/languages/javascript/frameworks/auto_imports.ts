import { camelCase, pascalCase } from "scule";
import { nameOf, parentOf } from "../../../protocol/paths.ts";
import { DEFAULT, type Import } from "../../language.ts";
import { joinPath } from "../../patterns.ts";
import { repoPathOf } from "../evaluator/repo_path.ts";
import type { FreeName, ScriptSyntax } from "../extract/import.ts";
import { relativeTo } from "./aliases.ts";
import type { App } from "./app.ts";
import type { AutoImports } from "./framework.ts";

/** The export that a name stands for. A component may have one file for the server and one for the browser. */
interface Source {
  files: string[];
  name: string;
  isLazy?: boolean;
}

/** Gives the file that a specifier in another leads to. */
type Resolve = (specifier: string, from: string) => string | undefined;

/** Finds the imports that frameworks add for the names which a file uses and does not declare. */
export class AutoImporter {
  readonly #tables = new Map<AutoImports, Map<string, Source>>();

  constructor(private files: ReadonlyMap<string, ScriptSyntax>, private resolve: Resolve) {}

  importsOf(file: string, names: FreeName[], apps: App[]): Import[] {
    const tables = apps.flatMap((app) =>
      app.autoImports.filter(({ reaches }) => reaches(file))
        .map((given) => this.#tables.getOrInsertComputed(given, () => this.#tableOf(given, app)))
    );
    return names.flatMap(({ name, line, use }) => {
      const as = use === "tag" ? pascalCase(name) : name;
      // Nuxt also exports its components by name, from `#components`.
      const keys = use === "tag" ? [`<${as}>`] : [as, `<${as}>`];
      const [source] = keys.flatMap((key) => tables.flatMap((table) => table.get(key) ?? []));
      if (!source) return [];
      return source.files.filter((path) => path !== file).map((path): Import => ({
        specifier: relativeTo(file, source.files[0]),
        form: use === "tag" ? "auto-component" : "auto-import",
        kind: use === "type" ? "type" : source.isLazy ? "dynamic" : "runtime",
        line,
        target: { type: "file", path },
        implicit: { name: source.name, as },
      }));
    });
  }

  /** A component's key is in angle brackets. */
  #tableOf({ exporters = [], components = [], listed = [], hasLazyTags }: AutoImports, app: App): Map<string, Source> {
    const table = new Map<string, Source>();
    for (const { specifier, name, as } of listed) {
      const [from, path] = [joinPath(app.folder, "package.json"), repoPathOf(specifier)];
      const file = this.resolve(path === undefined ? specifier : relativeTo(from, path), from);
      if (file) table.getOrInsert(as, { files: [file], name });
    }
    for (const file of exporters) {
      const stem = nameOf(file).replace(/\.\w+$/, "");
      const own = stem === "index" ? nameOf(parentOf(file)) : stem;
      for (const name of this.#exportsOf(file)) {
        table.getOrInsert(name !== DEFAULT ? name : /[-_.]/.test(own) ? camelCase(own) : own, { files: [file], name });
      }
    }
    for (const [tag, rivals] of Map.groupBy(components, ({ tag }) => pascalCase(tag))) {
      const stemOf = (file: string): string => file.replace(/(\.(client|server))?\.\w+$/, "");
      const files = rivals.map(({ file }) => file).filter((file) => stemOf(file) === stemOf(rivals[0].file));
      const name = rivals[0].name ?? DEFAULT;
      table.getOrInsert(`<${tag}>`, { files, name });
      if (hasLazyTags) table.getOrInsert(`<Lazy${tag}>`, { files, name, isLazy: true });
    }
    return table;
  }

  /** With those that it passes on by `export *`. */
  #exportsOf(start: string): string[] {
    const [names, files] = [new Set<string>(), new Set([start])];
    for (const file of files) {
      const { exports = [], stars = [] } = this.files.get(file)?.declares ?? {};
      for (const name of exports) if (name !== DEFAULT || file === start) names.add(name);
      for (const specifier of stars) files.add(this.resolve(specifier, file) ?? start);
    }
    return [...names];
  }
}
