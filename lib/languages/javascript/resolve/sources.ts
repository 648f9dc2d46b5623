import { isWithin, nameOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import { ANY_OUT_DIR, bundlerEntries } from "./bundler_entries.ts";
import type { FileSet, Preference } from "./file_set.ts";
import type { Package } from "./packages.ts";
import { joinPath } from "../../patterns.ts";
import type { Tsconfigs } from "./tsconfigs.ts";

const BUILD_FOLDER = /^(dist(-\w+)?|build|lib|out|output|esm?|cjs|umd|types|typings)$/;
const BUILT_ENDING = /(\.(esm?|cjs|umd|min|module|modern))*\.(d\.[mc]?ts|[mc]?jsx?)$/;

function below(path: string, folder: string): string {
  return folder === "." ? path : path.slice(folder.length + 1);
}

/** Finds the source behind a package's build output, which a fresh clone lacks and an old one has stale. */
export class Sources {
  readonly #entries = new Map<string, string | undefined>();
  readonly #bundled = new Map<string, Map<string, string>>();

  constructor(
    private readonly files: FileSet,
    private readonly tsconfigs: Tsconfigs,
    private readonly configs: Configs,
  ) {}

  /** The source of a built path, by the package's bundler or `outDir`, or else by the custom that `dist` mirrors `src`. */
  behind(owner: Package, path: string): string | undefined {
    if (!isWithin(path, owner.folder) || /(?<!\.d)\.[mc]?tsx?$/.test(path)) return undefined;
    const usual = ["src", "source", "lib"].map((name) => joinPath(owner.folder, name)).filter((root) =>
      !isWithin(path, root)
    );
    const stem = path.replace(BUILT_ENDING, "");
    const places = this.tsconfigs.in(owner.folder).flatMap(({ outDirs, rootDir }) =>
      outDirs.filter((outDir) => isWithin(stem, outDir) && outDir !== owner.folder).flatMap((outDir) =>
        (rootDir ? [rootDir] : [...usual, owner.folder]).map((root) => joinPath(root, below(stem, outDir)))
      )
    );
    const parts = below(stem, owner.folder).split("/");
    // A `lib` or `build` that is in the repo and lacks this file is more likely written by hand than built.
    const isDist = parts[0].startsWith("dist");
    const built = isDist || this.files.has(path) || !this.files.hasFolder(joinPath(owner.folder, parts[0]));
    const roots = /^(dist|build|out)/.test(parts[0]) && (isDist || !this.files.has(path))
      ? [...usual, owner.folder]
      : usual;
    const outputs = [parts.join("/")];
    // `dist/esm/a.js` may come from `src/esm/a.ts` or from `src/a.ts`, and `dist/src/a.js` from the latter.
    for (let skip = 1; built && skip < parts.length && BUILD_FOLDER.test(parts[skip - 1]); skip++) {
      const name = parts.slice(skip).join("/");
      places.push(...roots.map((root) => joinPath(root, name)));
      outputs.push(`${ANY_OUT_DIR}/${name}`);
    }
    // A bundle is named after its package, as `dist/vue.cjs.js` is.
    const isBundle = isDist && !/\.(css|json)$/.test(path) && owner.name &&
      nameOf(path).split(".")[0] === nameOf(owner.name);
    if (isBundle) places.push(...usual);
    const bundled = this.#bundled.getOrInsertComputed(
      owner.folder,
      (at) => bundlerEntries(at, this.files, this.configs),
    );
    return this.#first([...outputs.flatMap((output) => bundled.get(output) ?? []), ...places], "typescript");
  }

  /** The first of a package's targets that is in the repo, as source where it has one. */
  target(owner: Package, paths: string[], preference: Preference): string | undefined {
    for (const path of paths) {
      const found = this.behind(owner, path) ?? this.#first([path], preference);
      if (found) return found;
    }
  }

  /** The file that a package gives for a subpath such as `.` or `./button`. */
  entry(owner: Package, subpath: string, conditions: string[], preference: Preference): string | undefined {
    const key = [owner.file, subpath, conditions, preference].join("\0");
    return this.#entries.getOrInsertComputed(key, () => this.#findEntry(owner, subpath, conditions, preference));
  }

  #findEntry(owner: Package, subpath: string, conditions: string[], preference: Preference): string | undefined {
    const stated = [...owner.exportsAt(subpath, conditions), ...subpath === "." ? owner.mains(conditions) : []];
    // A bundler may give its output any name, so the last guess goes by the subpath alone.
    const guesses = [".", "src", "source", "lib"].map((root) => joinPath(owner.folder, `${root}/${subpath}`));
    const indexes = [...guesses.map((folder) => `${folder}/index`), `${guesses[1]}/main`];
    return this.target(owner, [...stated, ...subpath === "." ? indexes : guesses], preference);
  }

  #first(paths: string[], preference: Preference): string | undefined {
    for (const path of paths) {
      const found = this.files.file(joinPath(".", path), preference) ?? this.files.index(path, preference);
      if (found) return found;
    }
  }
}
