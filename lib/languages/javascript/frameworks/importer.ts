import { parentOf } from "../../../protocol/paths.ts";
import type { Import, Target } from "../../language.ts";
import { isRelative, joinPath, splitSpecifier } from "../../patterns.ts";
import type { WrittenImport } from "../extract/import.ts";
import type { Resolver } from "../resolve/resolver.ts";
import { missingTarget } from "../resolve/target.ts";
import { type Rewrite, rewritesOf } from "./aliases.ts";
import type { App } from "./app.ts";
import { ANY_NAME } from "./framework.ts";

/** An alias may lead to another. */
const MOST_REWRITES = 3;

function isFound({ target }: Import): boolean {
  return target.type === "file";
}

/** Resolves one file's specifiers, with the aliases of the apps that build it. */
export class Importer {
  readonly folder: string;
  readonly #plainly: (written: WrittenImport) => Import;

  constructor(readonly file: string, readonly resolver: Resolver, readonly apps: App[]) {
    this.#plainly = resolver.from(file);
    this.folder = parentOf(file);
  }

  get isBuiltWithVite(): boolean {
    return this.apps.some(({ framework }) => framework.buildsWithVite);
  }

  /** An extension that only a bundler's config adds is tried last. */
  resolve(written: WrittenImport): Import {
    const exact = this.#throughAliases(written, 0);
    if (exact.target.type !== "missing" || written.form === "style") return exact;
    const { specifier } = written;
    const found = this.apps.flatMap((app) => app.framework.extensions?.(app) ?? [])
      .flatMap((extension) => [specifier + extension, `${specifier}/index${extension}`])
      .map((longer) => this.#throughAliases({ ...written, specifier: longer }, 0)).find(isFound);
    return found ? { ...found, specifier } : exact;
  }

  /** What tsconfig, the user's settings or Node lead to comes first. An alias only beats a package. */
  #throughAliases(written: WrittenImport, rewrites: number): Import {
    const plain = this.#plainly(written);
    const { specifier } = written;
    if (this.apps.length === 0 || isRelative(specifier) || rewrites > MOST_REWRITES) return plain;
    const { packageName } = splitSpecifier(specifier);
    const isMember = this.resolver.packages.named(packageName, this.folder) !== undefined;
    if (isFound(plain) && (!isMember || this.resolver.aliasedPaths(this.file, specifier).length > 0)) return plain;
    const isPackage = isMember || this.resolver.packages.declares(packageName) || plain.target.type === "builtin";
    let miss: Rewrite | undefined;
    for (const rewrite of rewritesOf(specifier.replace(/(?<=.)\?.*/s, ""), this.file, this.apps)) {
      const { alias: { only, find }, app, specifiers } = rewrite;
      if ((only === "styles" && written.form !== "style") || (only && isPackage) || app.file === this.file) {
        continue;
      }
      // An app's alias hides that of the same name in an app further away.
      if (miss && miss.app.folder !== app.folder && !only) continue;
      for (const next of specifiers.filter((one) => one !== specifier)) {
        const found = this.#throughAliases({ ...written, specifier: next }, rewrites + 1);
        const isOtherPackage = !isPackage && found.target.type === "package" && !found.target.undeclared;
        if (isFound(found) || (isOtherPackage && find !== ANY_NAME)) return { ...found, specifier };
      }
      if (find !== ANY_NAME) miss ??= rewrite;
    }
    return miss && isLost(plain.target) ? { ...plain, target: this.#missOf(miss, specifier) } : plain;
  }

  /** The folders that the start of a pattern may mean, such as `./pages` or `@/pages`. */
  foldersOf(start: string): string[] {
    if (isRelative(start)) return [joinPath(this.folder, start)];
    const specifier = `${start.replace(/\/$/, "")}/.`;
    const rewritten = [...rewritesOf(specifier, this.file, this.apps)].filter(({ alias }) => alias.only !== "styles")
      .flatMap(({ specifiers }) => specifiers.filter(isRelative)).map((path) => joinPath(this.folder, path));
    return [...this.resolver.aliasedPaths(this.file, specifier), ...rewritten].filter((path) =>
      this.resolver.files.hasFolder(path)
    );
  }

  #missOf({ alias: { find, targets }, app: { file }, specifiers }: Rewrite, specifier: string): Target {
    const alias = `the alias "${find}"${file ? ` of ${file}` : ""}`;
    return missingTarget(targets ? `${alias} leads to no file` : `${alias} cannot be worked out without running it`, [
      ...this.resolver.aliasedPaths(this.file, specifier),
      ...specifiers.filter(isRelative).map((path) => joinPath(this.folder, path)),
    ]);
  }
}

function isLost(target: Target): boolean {
  return target.type === "missing" || (target.type === "package" && target.undeclared === true);
}
