import { ancestorsOf, nameOf, parentOf } from "../../model/paths.ts";
import { joinPath } from "./patterns.ts";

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
  if (stem === undefined) return [path];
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
  #folders?: Set<string>;

  /** `links` has each symbolic link with its real target. */
  constructor(readonly paths: readonly string[], readonly links: ReadonlyMap<string, string>) {
    this.#files = new Set(paths);
    this.#byName = Map.groupBy(paths.filter((path) => /\.(jsonc?|yaml)$/.test(path)), nameOf);
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  hasFolder(path: string): boolean {
    return (this.#folders ??= new Set([...new Set(this.paths.map(parentOf))].flatMap((at) => [at, ...ancestorsOf(at)])))
      .has(path);
  }

  /** The JSON and YAML files whose name matches, sorted. */
  configs(name: RegExp): string[] {
    return [...this.#byName].flatMap(([key, paths]) => name.test(key) ? paths : []).sort();
  }

  /** The file that a path means, with an extension added or swapped. */
  file(path: string, preference: Preference): string | undefined {
    for (const twin of twinsOf(path, preference)) {
      const found = this.#real(twin);
      if (found) return found;
    }
    for (const ending of ENDINGS[preference]) {
      const found = this.#real(path + ending);
      if (found) return found;
    }
  }

  index(folder: string, preference: Preference): string | undefined {
    return this.file(joinPath(folder, "./index"), preference);
  }

  #real(path: string): string | undefined {
    if (this.#files.has(path)) return path;
    for (let end = path.length; this.links.size > 0 && end > 0; end = path.lastIndexOf("/", end - 1)) {
      const target = this.links.get(path.slice(0, end));
      if (target === undefined) continue;
      const real = joinPath(target, `.${path.slice(end)}`);
      return this.#files.has(real) ? real : undefined;
    }
  }
}
