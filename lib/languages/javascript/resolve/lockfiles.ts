import { ancestorsOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import type { FileSet } from "./file_set.ts";
import { joinPath } from "../../patterns.ts";

const NAMES = ["package-lock.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock", "deno.lock"];

/** npm writes `"node_modules/name"`, and the others `name@version`. Parsing each format would take far longer. */
const ENTRY = /node_modules\/((?:@[\w.-]+\/)?[\w.-]+)"|^[^\S\n]*["'/]?((?:@[\w.-]+\/)?[\w.-]+)(?:@|": \[)/gm;

/** The packages that an install would bring, which code may import though no package.json lists them. */
export class Lockfiles {
  readonly #packages = new Map<string, Set<string>>();

  constructor(private readonly files: FileSet, private readonly configs: Configs) {}

  /** Whether a lockfile above the file has the package. */
  has(file: string, name: string): boolean {
    const lockfiles = ancestorsOf(file).flatMap((folder) => NAMES.map((lockfile) => joinPath(folder, lockfile)));
    return lockfiles.some((path) => this.files.has(path) && this.#packagesIn(path).has(name));
  }

  #packagesIn(path: string): Set<string> {
    return this.#packages.getOrInsertComputed(
      path,
      () => new Set(this.configs.text(path).matchAll(ENTRY).map(([, nested, named]) => nested ?? named)),
    );
  }
}
