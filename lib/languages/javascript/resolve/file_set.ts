import { ancestorsOf, nameOf, parentOf, ROOT } from "../../../protocol/paths.ts";
import { lowerBound } from "../../../text/lines.ts";
import { joinPath } from "../../patterns.ts";

const TYPESCRIPT = [".ts", ".tsx"];
const JAVASCRIPT = [".js", ".jsx"];
/** What only bundlers add to a specifier, React Native's among them. */
const RARE = [
  ...[".mts", ".mjs", ".cts", ".cjs", ".json", ".vue", ".svelte"],
  ...[".native", ".ios", ".android", ".web"].flatMap((os) => [...TYPESCRIPT, ...JAVASCRIPT].map((end) => os + end)),
];

/** Which file to take where several fit: a JavaScript file loads JavaScript, and a type comes from a declaration. */
export type Preference = "typescript" | "javascript" | "types";

const ENDINGS: Record<Preference, string[]> = {
  typescript: [...TYPESCRIPT, ...JAVASCRIPT, ".d.ts", ...RARE],
  javascript: [...JAVASCRIPT, ...TYPESCRIPT, ".d.ts", ...RARE],
  types: [...TYPESCRIPT, ".d.ts", ...JAVASCRIPT, ...RARE],
};

/** The files that a specifier with a JavaScript extension may stand for. */
function twinsOf(path: string, preference: Preference): string[] {
  const [, stem, flavour, x] = /^(.*)\.([mc]?)js(x?)$/s.exec(path) ?? [];
  if (stem === undefined) return preference === "types" ? [path, path.replace(/\.([mc]?ts)x?$/, ".d.$1")] : [path];
  const sources = flavour
    ? [`${stem}.${flavour}ts`]
    : (x ? TYPESCRIPT.toReversed() : TYPESCRIPT).map((end) => stem + end);
  const declaration = `${stem}.d.${flavour}ts`;
  if (preference === "types") return [...sources, declaration, path, `${stem}.jsx`];
  return [...preference === "javascript" ? [path, ...sources] : [...sources, path], `${stem}.jsx`, declaration];
}

/** The files of one state of the repo. Resolution asks only this, never the disk. */
export class FileSet {
  readonly #files: ReadonlySet<string>;
  readonly #byName: Map<string, string[]>;
  readonly #answers: Record<Preference, Map<string, string | undefined>> = {
    typescript: new Map(),
    javascript: new Map(),
    types: new Map(),
  };
  #folders?: Set<string>;
  /** Each file by its path in lower case, in a set that ignores case. */
  #byLowerCase?: Map<string, string>;

  /** `links` has each symbolic link with its real target. `suffixes` are a tsconfig's `moduleSuffixes`. */
  constructor(
    readonly paths: readonly string[],
    readonly links: ReadonlyMap<string, string>,
    private readonly suffixes: string[] = [],
  ) {
    this.#files = new Set(paths);
    this.#byName = Map.groupBy(paths.filter((path) => /\.(jsonc?|yaml)$/.test(path)), nameOf);
  }

  /** The same files as macOS and Windows find them. */
  ignoringCase(): FileSet {
    const files = new FileSet(this.paths, this.links);
    files.#byLowerCase = new Map(this.paths.map((path) => [path.toLowerCase(), path]));
    return files;
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  hasFolder(path: string): boolean {
    this.#folders ??= new Set([...new Set(this.paths.map(parentOf))].flatMap((at) => [at, ...ancestorsOf(at)]));
    return this.#folders.has(path);
  }

  /** The files in a folder, at any depth. */
  below(folder: string): readonly string[] {
    if (folder === ROOT) return this.paths;
    // `0` is the character after `/`.
    return this.paths.slice(lowerBound(this.paths, `${folder}/`), lowerBound(this.paths, `${folder}0`));
  }

  /** The JSON and YAML files whose name matches, sorted. */
  configs(name: RegExp): string[] {
    return [...this.#byName].flatMap(([key, paths]) => name.test(key) ? paths : []).sort();
  }

  /** The file that a path with an extension means, if need be by its TypeScript twin. */
  exact(path: string, preference: Preference = "javascript"): string | undefined {
    return this.#first(twinsOf(this.#throughLinks(path), preference));
  }

  /** The file that a path means, with an extension swapped or added. */
  file(path: string, preference: Preference): string | undefined {
    return this.#answers[preference].getOrInsertComputed(path, () => {
      const found = this.exact(path, preference);
      if (found) return found;
      const stem = this.#throughLinks(path);
      return this.#first(ENDINGS[preference].values().map((ending) => stem + ending));
    });
  }

  index(folder: string, preference: Preference): string | undefined {
    return this.file(joinPath(folder, "./index"), preference);
  }

  #first(paths: Iterable<string>): string | undefined {
    for (const path of paths) {
      const variants = this.suffixes.map((suffix) => path.replace(/(\.d)?\.\w+$/, (ending) => suffix + ending));
      for (const variant of [...variants, path]) {
        const real = this.links.get(variant) ?? variant;
        const found = this.has(real) ? real : this.#byLowerCase?.get(real.toLowerCase());
        if (found) return found;
      }
    }
  }

  /** The path with a linked folder in it replaced by the real one. */
  #throughLinks(path: string): string {
    for (let end = path.indexOf("/"); this.links.size > 0 && end > 0; end = path.indexOf("/", end + 1)) {
      const target = this.links.get(path.slice(0, end));
      if (target !== undefined) return joinPath(target, `.${path.slice(end)}`);
    }
    return path;
  }
}
